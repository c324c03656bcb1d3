package main

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"

	"example.com/fastsolve/internal/record"
)

// shardFiles lets merge read any number of files twice, with hardly any of them open.
type shardFiles struct {
	files []record.ShardFile
	spool *os.File // holds what came through pipes; nil until one does
	piped int64    // its size
}

func (s *shardFiles) add(path string) {
	file := record.ShardFile{Name: path, ReaderAt: &spooledPipe{shardFiles: s, path: path}}
	if path == "-" {
		file.Name = "stdin"
	} else if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		file.ReaderAt = closedFile{path, info}
	}
	s.files = append(s.files, file)
}

// spooledPipe is copied into the spool only as far as it is read, so one that is no shard is refused
// before it fills the disk. A merge reads each file to its end before it begins the next.
type spooledPipe struct {
	*shardFiles
	path        string
	pipe        *os.File // nil before the first read
	begin, size int64    // in the spool
	ended       bool
}

func (p *spooledPipe) ReadAt(buffer []byte, offset int64) (int, error) {
	if p.pipe == nil {
		if err := p.open(); err != nil {
			return 0, err
		}
	}
	if missing := offset + int64(len(buffer)) - p.size; missing > 0 && !p.ended {
		copied, err := io.CopyN(p.spool, p.pipe, missing)
		p.size, p.piped = p.size+copied, p.piped+copied
		if p.ended = err == io.EOF; p.ended && p.pipe != os.Stdin {
			_ = p.pipe.Close() // it was only read
		} else if !p.ended && err != nil {
			return 0, err
		}
	}
	return io.NewSectionReader(p.spool, p.begin, p.size).ReadAt(buffer, offset)
}

func (p *spooledPipe) open() (err error) {
	if p.pipe, _, err = openInput(p.path); err != nil {
		return err
	}
	if p.begin = p.piped; p.spool == nil {
		if p.spool, err = os.CreateTemp("", "fastsolve-merge-"); err != nil {
			return err
		}
		_ = os.Remove(p.spool.Name()) // so that a kill leaves nothing; Windows must wait for close
	}
	return nil
}

func (s *shardFiles) close() {
	if s.spool != nil {
		_ = s.spool.Close()
		_ = os.Remove(s.spool.Name())
	}
}

// closedFile is open only during each read.
type closedFile struct {
	path string
	seen fs.FileInfo
}

func (f closedFile) ReadAt(buffer []byte, offset int64) (int, error) {
	file, err := os.Open(f.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	n, readErr := file.ReadAt(buffer, offset)
	now, err := file.Stat()
	if err != nil || !os.SameFile(now, f.seen) || now.Size() != f.seen.Size() || !now.ModTime().Equal(f.seen.ModTime()) {
		return 0, cmp.Or(err, errors.New("it changed during the merge"))
	}
	return n, readErr
}
