package queries

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/embers/embers/internal/config"
	"github.com/embers/embers/platforms"
	"github.com/embers/embers/queries/internal/catalog"
)

type priceRow struct {
	Item     string    `column:"item" doc:"What is priced, such as dcu_standard."`
	USD      float64   `column:"usd" doc:"The price of one unit, before discounts."`
	Region   string    `column:"region" doc:"Where it holds. NULL for regions with no price of their own."`
	Platform string    `column:"platform" doc:"The platform that a rate of your own is for."`
	From     time.Time `column:"from_at" doc:"When it began to hold. NULL for always."`
	IsOwn    bool      `column:"is_own" doc:"It is your own, and so wins over the list price."`
}

type discountRow struct {
	Percent  float64   `column:"percent" doc:"How much is taken off."`
	Items    []string  `column:"items" doc:"The items that it lowers. Empty for all."`
	Platform string    `column:"platform" doc:"The platform that it is for. NULL for all."`
	From     time.Time `column:"from_at" doc:"When it began."`
	Until    time.Time `column:"until_at" doc:"When it ended."`
}

func priceTables(settings config.Config, known platforms.Set) ([]catalog.Relation, error) {
	var problems []error
	var prices []priceRow
	var machines []platforms.Machine
	add := func(price config.Price, isOwn bool) {
		prices = append(prices, priceRow{
			Item: price.Item, USD: *price.USD, Region: strings.ToLower(price.Region), From: price.From.Time, IsOwn: isOwn,
		})
	}
	for _, file := range known.Files {
		for _, price := range file.AllPrices() {
			add(price, file.IsOwn)
		}
		machines = append(machines, file.Machines...)
	}
	for _, price := range settings.Prices {
		problems = append(problems, oneOf("prices: item", price.Item, known.Items()))
		add(price, true)
	}
	var rated []string
	for _, platform := range known.Platforms {
		if platform.Version == 0 && platform.Pricing.Unit == "" && !platform.IsServerless {
			rated = append(rated, platform.Name)
		}
	}
	for _, rate := range settings.Rates {
		problems = append(problems, oneOf("rates: platform", rate.Platform, rated))
		core := priceRow{Item: "core_hour", USD: rate.CoreHour, Platform: rate.Platform, From: rate.From.Time, IsOwn: true}
		memory := core
		memory.Item, memory.USD = "gb_hour", rate.GBHour
		prices = append(prices, core, memory)
	}
	var discounts []discountRow
	for _, discount := range settings.Discounts {
		for _, item := range discount.Items {
			problems = append(problems, oneOf("discounts: item", item, append(known.Items(), "core_hour", "gb_hour")))
		}
		if discount.Platform != "" {
			problems = append(problems, oneOf("discounts: platform", discount.Platform, known.Names()))
		}
		discounts = append(discounts, discountRow{
			discount.Percent, discount.Items, discount.Platform, discount.From.Time, discount.Until.Time,
		})
	}
	return []catalog.Relation{
		catalog.Values("prices", "One row per list price, and per price or rate in the config.", prices).Promised(),
		catalog.Values("discounts", "One row per discount in the config.", discounts),
		catalog.Values("machine_types", "One row per machine type in a platform file, your own first.", machines),
	}, errors.Join(problems...)
}

func oneOf(key, value string, allowed []string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	fault := fmt.Sprintf("%q is unknown", value)
	if value == "" {
		fault = "is missing"
	}
	return fmt.Errorf("config: %s %s; it must be one of %s", key, fault, strings.Join(allowed, ", "))
}
