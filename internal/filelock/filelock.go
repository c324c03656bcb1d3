// Package filelock keeps two processes from writing one file, where the file system can.
package filelock

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

// ErrHeld says that another holder has the lock.
var ErrHeld = errors.New("the lock is held")

// Try locks a file, which it makes if need be, or returns ErrHeld. The system releases the lock of
// a process that dies. Some cluster file systems have no locks; there, Try succeeds without one.
func Try(path string) (unlock func(), err error) {
	// NFS grants an exclusive lock only on a file that is open for writing.
	unlock, err = try(path, os.O_RDWR)
	if errors.Is(err, fs.ErrPermission) {
		// It is another user's, in a shared folder. A local disk locks it all the same.
		unlock, err = try(path, os.O_RDONLY)
	}
	if lacksLocks(err) {
		return func() {}, nil
	}
	return unlock, err
}

func lacksLocks(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK)
}

func try(path string, access int) (unlock func(), err error) {
	lock := flock.New(path, flock.SetFlag(os.O_CREATE|access), flock.SetPermissions(0o666))
	held, err := lock.TryLock()
	if err == nil && !held {
		err = ErrHeld
	}
	return func() { _ = lock.Unlock() }, err
}
