package filelock

import "os"

// TryOpen locks a file that is open for writing, until it is closed, or returns ErrHeld. The lock is
// on the file and not on a name, so it also stops a holder that came through a link.
//
// Try cannot serve for that. It opens the file anew, and on Windows and SMB, where locks are
// mandatory, would then shut out the holder's own reads and writes.
func TryOpen(file *os.File) error {
	if err := lockOpen(file); !lacksLocks(err) {
		return err
	}
	return nil
}
