// A picture's pixels.
#pragma once

#include <gtest/gtest.h>
#include <png.h>

#include <string>
#include <vector>

#include "core/formats/export/drawing.h"

namespace undercroft::picture {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels;

  Color At(Point at) const { return pixels[at.y * width + at.x] & 0xFFFFFFU; }
};

inline Image Decode(const std::string& file) {
  png_image png = {.version = PNG_IMAGE_VERSION};
  EXPECT_TRUE(png_image_begin_read_from_memory(&png, file.data(), file.size()));
  png.format = PNG_FORMAT_BGRA;
  Image image = {static_cast<int>(png.width), static_cast<int>(png.height)};
  image.pixels.resize(static_cast<size_t>(image.width) * image.height);
  EXPECT_TRUE(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr));
  return image;
}

}  // namespace undercroft::picture
