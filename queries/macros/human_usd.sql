-- Dollars for people to read: to the cent, and smaller sums so that they do not read as nothing.
create macro human_usd(usd) as [
    if(dollars < 0, '-', '') || case
        when dollars <> 0 and abs(dollars) < 0.0005 then '<$0.001'
        when dollars <> 0 and abs(dollars) < 0.0995 then format('${:.3f}', abs(dollars)::double)
        else format('${:,.2f}', abs(dollars)::double)
    end
    for dollars in [usd]
][1]
