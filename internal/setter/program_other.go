//go:build !unix

package setter

import "os/exec"

// runAsGroup has no process groups here, so a cancelled command ends without its children.
func runAsGroup(cmd *exec.Cmd) error { return cmd.Run() }
