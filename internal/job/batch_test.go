package job

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

// sleep takes as many seconds as its task says, and fails on a negative task.
func sleep(ctx context.Context, _, task int) (int, error) {
	if task < 0 {
		return 0, errBadTask
	}
	select {
	case <-time.After(time.Duration(task) * time.Second):
	case <-ctx.Done():
	}
	return task, nil
}

var errBadTask = errors.New("bad task")

func TestInOrder(t *testing.T) {
	for name, c := range map[string]struct {
		tasks, want   []int
		last, wantErr error
		stopAt, took  time.Duration
	}{
		"side by side":      {tasks: []int{6, 1, 2, 3}, want: []int{6, 1, 2, 3}, took: 6 * time.Second},
		"bad input":         {tasks: []int{2, 1}, last: errBadTask, want: []int{2, 1}, wantErr: errBadTask, took: 2 * time.Second},
		"a task that fails": {tasks: []int{2, -1, 50}, want: []int{2}, wantErr: errBadTask, took: 2 * time.Second},
		"interrupted":       {tasks: []int{50, 60}, stopAt: time.Second, want: []int{50, 60}, took: time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				if c.stopAt > 0 {
					time.AfterFunc(c.stopAt, cancel)
				}
				var got []int
				began := time.Now()
				err := inOrder(ctx, 2, sequence(c.tasks, c.last), sleep, func(n int) error {
					got = append(got, n)
					return nil
				})
				if took := time.Since(began); !errors.Is(err, c.wantErr) || !slices.Equal(got, c.want) || took != c.took {
					t.Errorf("%v and %v in %v, want %v and %v in %v", got, err, took, c.want, c.wantErr, c.took)
				}
			})
		})
	}
}

func TestTimeIsSharedAndWritingReserved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		effort, env := Effort{TimeLimit: 10 * time.Second}, Env{Began: time.Now()}
		time.Sleep(3500 * time.Millisecond) // reading
		deadline := effort.deadline(env)
		if got := timeLeft(share(deadline, 5, 2)); got != 2*time.Second {
			t.Errorf("the first of three rounds may plan for %v", got)
		}
		time.Sleep(6200 * time.Millisecond)
		if got := timeLeft(deadline); got <= 0 || got > time.Millisecond {
			t.Errorf("with only the reserve left, the planner's limit is %v", got)
		}
		if got := timeLeft(share(new(Effort).deadline(env), 5, 2)); got != 0 {
			t.Errorf("with no limit, the planner's limit is %v", got)
		}
	})
}
