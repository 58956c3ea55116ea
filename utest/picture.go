package utest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"

	"golang.org/x/image/bmp"

	"github.com/oclutest/oclutest/internal/core/harness"
	"github.com/oclutest/oclutest/internal/core/result"
	"github.com/oclutest/oclutest/internal/core/textfile"
)

const (
	channelSlack   = 255 * 5 / 100
	mostBMPPixels  = 1 << 24
	opaque         = 0xff000000
	pixelsPerStray = 1000
)

// ReadBMP is cl_read_bmp: it returns the pixels of a BMP file that is kept with the kernels, with red in the low byte
// and an alpha of 255. The bottom row comes first, as it does in the file.
func ReadBMP(t *T, name string) (pixels []uint32, width, height int) {
	data := ReadFile(t, name)
	config, err := bmp.DecodeConfig(bytes.NewReader(data))
	width, height = config.Width, config.Height
	if err == nil && width*height > mostBMPPixels {
		harness.Stopf("%s: %dx%d pixels are more than the limit of %d", name, width, height, mostBMPPixels)
	}
	picture, err := bmp.Decode(bytes.NewReader(data))
	if err != nil {
		harness.Stopf("%s: %v", name, err)
	}
	pixels = make([]uint32, width*height)
	for i := range pixels {
		c := color.NRGBAModel.Convert(picture.At(i%width, height-1-i/width)).(color.NRGBA)
		pixels[i] = opaque | uint32(c.B)<<16 | uint32(c.G)<<8 | uint32(c.R)
	}
	return pixels, width, height
}

// CheckImage is OCL_CHECK_IMAGE. It compares packed 8-bit pixels, red in the low byte, with those of a CPU reference
// or with the BMP file of that name (see [ReadBMP]), and lets the case go on. At most 0.1% of the pixels may have a
// colour that is off by more than 5% of the range. Alpha is not compared.
//
// On a failure, got, want and their difference are attached to the result and saved as PNG, in the folder of --dump
// or else a temporary one. Where the specification fixes the result, [Compare] is the stronger check.
func CheckImage[W []uint32 | string](t *T, got []uint32, width, height int, want W) bool {
	if width <= 0 || height <= 0 || len(got) != width*height {
		harness.Stopf("%d pixels are not an image of %dx%d", len(got), width, height)
	}
	reference, _ := any(want).([]uint32)
	file, stored := any(want).(string)
	if stored {
		var w, h int
		reference, w, h = ReadBMP(t, file)
		if w != width || h != height {
			harness.Stopf("%s has %dx%d pixels, and the image %dx%d", file, w, h, width, height)
		}
	} else if len(reference) != len(got) {
		harness.Stopf("the reference has %d pixels, and the image %d", len(reference), len(got))
	}
	difference := make([]uint32, len(got))
	var strays, worst, worstBy int
	for i := range got {
		var by int
		difference[i], by = pixelDifference(got[i], reference[i])
		if by > channelSlack {
			strays++
		}
		if by > worstBy {
			worst, worstBy = i, by
		}
	}
	allowed := len(got) / pixelsPerStray
	t.harness().Checked()
	if strays <= allowed {
		return true
	}
	pictures := []result.Image{
		{Label: "got", PNG: encodePNG(got, width, stored)},
		{Label: "want", PNG: encodePNG(reference, width, stored)},
		{Label: "difference", PNG: encodePNG(difference, width, stored)},
	}
	t.harness().Attach(func(r *result.Result) { r.Images = append(r.Images, pictures...) })
	t.Errorf("%d of %d pixels are off by more than 5%%, and %d may be; the worst is (%d, %d):\n  got   %#08x\n  want  %#08x%s",
		strays, len(got), allowed, worst%width, worst/width, got[worst], reference[worst], savePictures(t, pictures))
	return false
}

// pixelDifference returns the distance in each colour, as a pixel, and the largest of them.
func pixelDifference(a, b uint32) (pixel uint32, largest int) {
	for shift := 0; shift < 24; shift += 8 {
		x, y := uint8(a>>shift), uint8(b>>shift)
		distance := max(x, y) - min(x, y)
		pixel, largest = pixel|uint32(distance)<<shift, max(largest, int(distance))
	}
	return pixel, largest
}

func encodePNG(pixels []uint32, width int, bottomUp bool) []byte {
	height := len(pixels) / width
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i, p := range pixels {
		y := i / width
		if bottomUp {
			y = height - 1 - y
		}
		picture.SetRGBA(i%width, y, color.RGBA{R: uint8(p), G: uint8(p >> 8), B: uint8(p >> 16), A: 255})
	}
	var data bytes.Buffer
	_ = png.Encode(&data, picture) // the picture is not empty, and memory takes every write
	return data.Bytes()
}

// savePictures returns a line for the failure's message.
func savePictures(t *T, pictures []result.Image) string {
	if t.harness().InSelfCheck() {
		return ""
	}
	dir, err := os.MkdirTemp(t.harness().Session().DumpDir, "oclutest-image-")
	for i := 0; err == nil && i < len(pictures); i++ {
		err = textfile.Write(filepath.Join(dir, pictures[i].Label+".png"), pictures[i].PNG)
	}
	if err != nil {
		return fmt.Sprintf("\n  the pictures were not saved: %v", err)
	}
	return "\n  got.png, want.png and difference.png are in " + dir
}
