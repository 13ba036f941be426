-- A count for people to read, such as 1,500 or 2.5 billion.
create macro human_count(amount) as [
    case
        when number < 1e6 then format('{:,}', number::bigint)
        when number < 1e9 then format('{:.1f} million', number / 1e6)
        when number < 1e12 then format('{:.1f} billion', number / 1e9)
        else format('{:,.1f} trillion', number / 1e12)
    end
    for number in [amount]
][1]
