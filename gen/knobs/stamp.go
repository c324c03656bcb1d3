package knobs

import (
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"log"
	"os"
	"regexp"
)

// StampPackage is the package whose generated file declares the stamp.
const StampPackage = "example.com/fastsolve/internal/slide"

// StampComment explains a use of the stamp to whoever the compiler sends there.
const StampComment = "If this does not compile, the generated files come from different knobs: run go generate ./..."

// Stamp is an identifier that changes with the value of any knob. Every generated file that depends
// on the knobs refers to it, so files from different settings do not compile together.
func Stamp() string {
	sum := crc32.NewIEEE()
	for _, k := range All {
		fmt.Fprintln(sum, k.Name, k.Value)
	}
	return fmt.Sprintf("GeneratedFromKnobs%08X", sum.Sum32())
}

// StampAssembly adds the stamp to the two files that avo's Generate has just written.
func StampAssembly() {
	local := "g" + Stamp()[1:]
	err := errors.Join(
		rewrite(flag.Lookup("stubs").Value.String(), func(text []byte) []byte {
			text = regexp.MustCompile(`(?m)^package .*\n`).ReplaceAll(text, fmt.Appendf(nil, "$0\nimport %q\n", StampPackage))
			return fmt.Appendf(text, "\n// %s\nconst %s = slide.%s\n", StampComment, local, Stamp())
		}),
		// go_asm.h has a macro for each constant of the package.
		rewrite(flag.Lookup("out").Value.String(), func(text []byte) []byte {
			return fmt.Appendf(text, "\n#include \"go_asm.h\"\n\n// %s\nDATA stamp<>+0(SB)/1, $const_%s\nGLOBL stamp<>(SB), RODATA|NOPTR, $1\n", StampComment, local)
		}),
	)
	if err != nil {
		log.Fatal(err)
	}
}

func rewrite(path string, edit func([]byte) []byte) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, edit(text), 0o666)
}
