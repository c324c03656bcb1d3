package pattern

import (
	"encoding/binary"
	"fmt"
	"path/filepath"

	"example.com/fastsolve/internal/bitboard"
	"example.com/fastsolve/internal/store"
)

// docs/files.md describes the file of a pattern table.
const (
	fileVersion  = 2
	firstVersion = 1 // is converted
	fileMagic    = "fastsolve table\n"
	nameFormat   = "%dx%d-%07x-%d.v%d.table"
)

func (id tableID) name(version int) string {
	return fmt.Sprintf(nameFormat, id.shape.Width, id.shape.Height, id.homes, id.blank, version)
}

func parseName(file string) (id tableID, version int, own bool) {
	_, err := fmt.Sscanf(file, nameFormat, &id.shape.Width, &id.shape.Height, &id.homes, &id.blank, &version)
	return id, version, err == nil && firstVersion <= version && version <= fileVersion && file == id.name(version)
}

func (id tableID) header(version uint32, payloadBytes uint64) []byte {
	h := binary.NativeEndian.AppendUint32([]byte(fileMagic), version)
	h = append(h, id.shape.Width, id.shape.Height, id.blank, 0)
	h = binary.NativeEndian.AppendUint32(h, uint32(id.homes))
	return binary.NativeEndian.AppendUint32(h, uint32(payloadBytes))
}

// Describe implements store.Family.
func (l *Library) Describe(file string) (description string, own bool) {
	id, _, own := parseName(file)
	return fmt.Sprintf("%v\t%d tiles", id.shape, id.homes.size()), own
}

// TableIn implements store.Family.
func (l *Library) TableIn(path string) (*store.Table, error) {
	id, version, _ := parseName(filepath.Base(path))
	if !id.possible() {
		return nil, fmt.Errorf("%s belongs to no partition of this version", path)
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	t, err := l.table(id)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if version == firstVersion {
		return &t.stored.Older.Table, nil
	}
	return &t.stored, nil
}

// possible reports whether some partition could have the table.
func (id tableID) possible() bool {
	shape, err := bitboard.NewShape(int(id.shape.Width), int(id.shape.Height))
	if err != nil || shape != upright(shape) || shape.Cells() > MaxCells || id.homes == 0 || id.homes.size() > maxTiles {
		return false
	}
	g := newGeometry(shape)
	return id.homes&^g.all == 0 && (g.all&^id.homes)>>id.blank&1 != 0 && g.region(id.homes, id.blank).first() == id.blank
}
