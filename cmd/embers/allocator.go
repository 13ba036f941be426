//go:build linux && amd64 && !duckdb_use_lib && !duckdb_use_static_lib

package main

// DuckDB has jemalloc built in, but plans its queries with C++'s new and delete, which are glibc's and take a
// fifth of a small command's time. This points them at jemalloc, as DuckDB's build option OVERRIDE_NEW_DELETE does.
// The other forms of new and delete call these. The names are C++'s mangled ones, so that a C compiler is enough.

/*
#cgo CFLAGS: -fexceptions
#include <stddef.h>

void *duckdb_je_malloc(size_t size);
void duckdb_je_free(void *memory);

// A query takes and frees hundreds of vectors of 16 to 32 KiB. Each thread holds on to more of them, up to 8 MiB.
const char *duckdb_je_malloc_conf_2_conf_harder = "tcache_nslots_large:64,tcache_gc_incr_bytes:16777216";

void throw_bad_alloc(void) __asm__("_ZSt17__throw_bad_allocv");
void *operator_new(size_t size) __asm__("_Znwm");
void *operator_new_nothrow(size_t size, void *tag) __asm__("_ZnwmRKSt9nothrow_t");
void operator_delete(void *memory) __asm__("_ZdlPv");

void *operator_new(size_t size) {
	void *memory = duckdb_je_malloc(size);
	if (memory == NULL) {
		throw_bad_alloc();
	}
	return memory;
}

void *operator_new_nothrow(size_t size, void *tag) { return duckdb_je_malloc(size); }

void operator_delete(void *memory) { duckdb_je_free(memory); }
*/
import "C"
