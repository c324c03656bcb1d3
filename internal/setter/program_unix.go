//go:build unix

package setter

import (
	"os/exec"
	"syscall"
)

// runAsGroup runs a command in a process group of its own, and leaves none of that group running.
func runAsGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	killGroup := func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.Cancel = killGroup
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	_ = killGroup() // it fails if nothing is left, which is the usual case
	return err
}
