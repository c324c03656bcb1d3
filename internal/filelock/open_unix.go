//go:build unix && !aix

package filelock

import (
	"os"

	"golang.org/x/sys/unix"
)

func lockOpen(file *os.File) error {
	err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if err == unix.EWOULDBLOCK {
		return ErrHeld
	}
	return err
}
