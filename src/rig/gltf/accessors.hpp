// Decodes accessors: strided, sparse and normalised. Everything here throws InputError.
#pragma once

#include <map>
#include <string>

#include "rig/gltf/document.hpp"
#include "rig/model.hpp"

namespace plumbline::rig {

class Accessors {
 public:
  /// Checks that every view and accessor lies within its buffer, whether it is used or not.
  Accessors(const gltf::Document& document, std::size_t file_bytes);

  /// `user` names what refers to the accessor.
  Numbers numbers(int index, gltf::Element type, const std::string& user);

  /// Like `numbers`, for unsigned integers that are not normalised.
  Numbers joints(int index, const std::string& user);

  /// Of a morph target with this many vertices.
  Deltas deltas(int index, std::size_t vertices, const std::string& user);

  /// Accounts for `count` more numbers in memory, and refuses more than the model's size explains.
  void reserve(std::size_t count, const std::string& user);

 private:
  const gltf::Accessor& find(int index, gltf::Element type, const std::string& user) const;

  const gltf::Document& document_;
  std::size_t numbers_left_;
  std::map<int, Numbers> numbers_;
  std::map<int, Deltas> deltas_;
};

}  // namespace plumbline::rig
