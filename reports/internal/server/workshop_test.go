package server

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestWorkIsCappedSharedAndBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const workers, tooMany = 2, 7
		shop := newWorkshop(t.Context(), workers, time.Minute)
		pages := &edition{kept: map[string][]byte{}}
		var begun, refused atomic.Int64
		proceed := make(chan struct{})
		ask := func(address string) ([]byte, error) {
			return pages.once(t.Context(), address, func() ([]byte, error) {
				return shop.work(func(context.Context) ([]byte, error) {
					begun.Add(1)
					<-proceed
					return make([]byte, maxKeptBytes/50), nil
				})
			})
		}
		var readers sync.WaitGroup
		for reader := range 2 * (workers + maxWaiting) {
			readers.Go(func() {
				if _, err := ask(fmt.Sprint(reader / 2)); err != nil {
					t.Error(err)
				}
			})
		}
		synctest.Wait()
		for reader := range tooMany {
			if _, err := ask(fmt.Sprint("late", reader)); errors.Is(err, errBusy) {
				refused.Add(1)
			}
		}
		if begun.Load() != workers || refused.Load() != tooMany {
			t.Errorf("%d pages were begun and %d refused", begun.Load(), refused.Load())
		}
		close(proceed)
		readers.Wait()
		if begun.Load() != workers+maxWaiting || len(pages.kept) != 49 {
			t.Errorf("%d pages were made and %d kept", begun.Load(), len(pages.kept))
		}
		if _, err := shop.work(func(context.Context) ([]byte, error) { panic("a bug") }); err == nil {
			t.Error("a panic gave no error")
		}
	})
}
