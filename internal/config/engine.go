package config

import "errors"

// Engine holds the settings of DuckDB, and of the cache through which it reads a bucket.
type Engine struct {
	MemoryLimit string `yaml:"memory_limit" doc:"DuckDB spills beyond it. Default 700MB (sql: 1500MB) plus 100MB a core."`
	SpillDir    string `yaml:"spill_dir" doc:"Where it spills. Default: the temporary folder."`
	SpillLimit  string `yaml:"spill_limit" doc:"How much it may spill before a query fails. Default 16GB."`
	CacheDir    string `yaml:"cache_dir" doc:"Holds results and a bucket's files. Default: the user's cache."`
	CacheBytes  int64  `yaml:"cache_bytes" doc:"The size that the cache is cut back to. Default 4 GiB."`
}

func (e Engine) validate() error {
	if e.CacheBytes < 0 {
		return errors.New("cache_bytes must be above 0")
	}
	return nil
}
