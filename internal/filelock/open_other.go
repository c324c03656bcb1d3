//go:build aix || !(unix || windows)

package filelock

import (
	"errors"
	"os"
)

func lockOpen(*os.File) error { return errors.ErrUnsupported }
