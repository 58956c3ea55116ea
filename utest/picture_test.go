package utest_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/samber/lo"
	"golang.org/x/image/bmp"

	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/utest"
)

// gradient returns 2,000 pixels, of which two may stray, with the first n changed by some amount.
func gradient(n int, by uint32) []uint32 {
	return lo.Times(50*40, func(i int) uint32 { return 0xff000000 | uint32(i/50<<8|i%50) + lo.Ternary(i < n, by, 0) })
}

// storedGradient holds gradient(0, 0) as a BMP, whose rows run upwards.
func storedGradient(t *testing.T) fstest.MapFS {
	picture := image.NewRGBA(image.Rect(0, 0, 50, 40))
	for i := range 50 * 40 {
		picture.SetRGBA(i%50, 39-i/50, color.RGBA{R: uint8(i % 50), G: uint8(i / 50), A: 255})
	}
	var file bytes.Buffer
	if err := bmp.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	huge := bytes.Clone(file.Bytes())
	copy(huge[18:], []byte{0, 0, 1, 0, 0, 0, 1, 0}) // the width and the height
	return fstest.MapFS{
		"want.bmp": {Data: file.Bytes()}, "cut.bmp": {Data: file.Bytes()[:200]}, "huge.bmp": {Data: huge},
		"text.bmp": {Data: []byte("not a picture, though it is long enough for a header")},
	}
}

func checkGradient[W []uint32 | string](n int, by uint32, want W) func(*utest.T) {
	return func(t *utest.T) { utest.CheckImage(t, gradient(n, by), 50, 40, want) }
}

func TestCheckImageAllowsOnePixelInAThousandToBeOffByOverFivePercent(t *testing.T) {
	checkVerdicts(t, storedGradient(t), map[string]expectedVerdict{
		"all off by 12":      {body: checkGradient(2000, 12<<16, gradient(0, 0)), want: result.Pass},
		"two off by 13":      {body: checkGradient(2, 13, gradient(0, 0)), want: result.Pass},
		"three off by 13":    {body: checkGradient(3, 13<<8, gradient(0, 0)), want: result.Fail, says: "3 of 2000 pixels"},
		"like the file":      {body: checkGradient(2, 100, "want.bmp"), want: result.Pass},
		"unlike the file":    {body: checkGradient(3, 100, "want.bmp"), want: result.Fail, says: "3 of 2000 pixels"},
		"a short reference":  {body: checkGradient(0, 0, []uint32{1}), want: result.Fail, says: "the reference has 1 pixels"},
		"a missing file":     {body: checkGradient(0, 0, "none.bmp"), want: result.Fail, says: "none.bmp"},
		"a file that is cut": {body: checkGradient(0, 0, "cut.bmp"), want: result.Fail, says: "cut.bmp: "},
		"another format":     {body: checkGradient(0, 0, "text.bmp"), want: result.Fail, says: "text.bmp: "},
		"a huge header":      {body: checkGradient(0, 0, "huge.bmp"), want: result.Fail, says: "more than the limit"},
		"another shape": {want: result.Fail, says: "want.bmp has 50x40 pixels", body: func(t *utest.T) {
			utest.CheckImage(t, gradient(0, 0), 40, 50, "want.bmp")
		}},
	})
}

func TestCheckImageSavesThreePictures(t *testing.T) {
	r, dump := expectedVerdict{body: checkGradient(3, 100<<16, "want.bmp"), want: result.Fail, says: "difference.png"}.run(t, storedGradient(t))
	if len(r.Images) != 3 {
		t.Errorf("the result has %d pictures", len(r.Images))
	}
	// The second pixel is in the bottom row, as in the BMP.
	for name, want := range map[string]color.RGBA{"got": {1, 0, 100, 255}, "want": {1, 0, 0, 255}, "difference": {0, 0, 100, 255}} {
		paths, _ := filepath.Glob(filepath.Join(dump, "*", name+".png"))
		data, err := os.ReadFile(lo.FirstOrEmpty(paths))
		if err != nil {
			t.Fatal(err)
		}
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		if got := color.RGBAModel.Convert(picture.At(1, 39)); got != want {
			t.Errorf("%s.png: got %v, want %v", name, got, want)
		}
	}
}
