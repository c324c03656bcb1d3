package pattern

import (
	"encoding/binary"
	"fmt"
	"path/filepath"

	"example.com/fastsolve/internal/store"
)

// docs/files.md describes the file of a pattern table.
const (
	fileVersion = 1
	fileMagic   = "fastsolve table\n"
	nameFormat  = "%dx%d-%07x-%d.v%d.table"
)

func (id tableID) name() string {
	return fmt.Sprintf(nameFormat, id.shape.Width, id.shape.Height, id.homes, id.blank, fileVersion)
}

func parseName(file string) (id tableID, own bool) {
	var version int
	_, err := fmt.Sscanf(file, nameFormat, &id.shape.Width, &id.shape.Height, &id.homes, &id.blank, &version)
	return id, err == nil && file == id.name()
}

func (id tableID) header(payloadBytes uint64) []byte {
	h := binary.NativeEndian.AppendUint32([]byte(fileMagic), fileVersion)
	h = append(h, id.shape.Width, id.shape.Height, id.blank, 0)
	h = binary.NativeEndian.AppendUint32(h, uint32(id.homes))
	return binary.NativeEndian.AppendUint32(h, uint32(payloadBytes))
}

// Describe implements store.Family.
func (l *Library) Describe(file string) (description string, own bool) {
	id, own := parseName(file)
	return fmt.Sprintf("%v\t%d tiles", id.shape, id.homes.size()), own
}

// TableIn implements store.Family.
func (l *Library) TableIn(path string) (*store.Table, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	id, _ := parseName(filepath.Base(path))
	for _, s := range l.shelvesOf(id.shape) {
		if t := s.tables[id]; t != nil {
			return t.stored, nil
		}
	}
	return nil, fmt.Errorf("%s belongs to no partition of this version", path)
}
