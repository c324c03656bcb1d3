package filelock

import (
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// lockOpen locks a byte far past the end, so that other programs can still read the file.
func lockOpen(file *os.File) error {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: math.MaxInt32})
	if err == windows.ERROR_LOCK_VIOLATION {
		return ErrHeld
	}
	return err
}
