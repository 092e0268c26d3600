#include <climits>
#include <functional>

#include "check/model/errors.hpp"
#include "rig/gltf/document.hpp"
#include "rig/inspect.hpp"
#include "tests/rig/test_model.hpp"

namespace plumbline::rig::testing {
namespace {

using Floats = std::vector<float>;

::testing::AssertionResult refused(const std::function<void()>& read, std::string_view words) {
  try {
    read();
  } catch (const check::InputError& error) {
    return std::string_view(error.what()).find(words) != std::string_view::npos
               ? ::testing::AssertionSuccess()
               : ::testing::AssertionFailure() << "the message is: " << error.what();
  }
  return ::testing::AssertionFailure() << "it was accepted";
}

::testing::AssertionResult refused(const std::string& bytes, std::string_view words) {
  return refused([&] { parse_model(bytes); }, words);
}

Primitive primitive_of(const TestModel& arm) { return arm.model().meshes[0].primitives[0]; }

TEST(Read, StridedAccessor) {
  TestModel arm;
  Json& positions = arm.attribute("POSITION", "VEC3", {9, 1, 2, 3, 9, 4, 5, 6, 9, 7, 8, 0});
  positions.update({{"count", 3}, {"byteOffset", 4}});
  arm.json["bufferViews"].back()["byteStride"] = 16;
  EXPECT_EQ(*primitive_of(arm).positions, (Floats{1, 2, 3, 4, 5, 6, 7, 8, 0}));
}

void make_sparse(TestModel& arm, double index) {
  const int indices = arm.view({index}, u16);
  const int values = arm.view({7, 8, 9}, f32);
  arm.json["accessors"][0]["sparse"] = {
      {"count", 1},
      {"indices", {{"bufferView", indices}, {"componentType", 5123}}},
      {"values", {{"bufferView", values}}}};
}

TEST(Read, SparseAccessorWithAndWithoutABase) {
  TestModel arm;
  make_sparse(arm, 1);
  EXPECT_EQ(*primitive_of(arm).positions, (Floats{0, 1, 0, 7, 8, 9, 2, 1, 0}));
  arm.json["accessors"][0].erase("bufferView");
  EXPECT_EQ(*primitive_of(arm).positions, (Floats{0, 0, 0, 7, 8, 9, 0, 0, 0}));
  make_sparse(arm, 3);
  EXPECT_TRUE(refused(arm.glb(), "sparse index of 3"));
}

TEST(Read, NormalisedAccessors) {
  for (const auto& [component, most] : {std::pair(i8, 127.0), std::pair(i16, 32767.0)}) {
    TestModel arm;
    arm.json["extensionsRequired"] = {"KHR_mesh_quantization"};
    arm.attribute("NORMAL", "VEC3", {most, 0, 0, -most, 0, 0, -most - 1, 0, 0},
                  component)["normalized"] = true;
    EXPECT_EQ(*primitive_of(arm).normals, (Floats{1, 0, 0, -1, 0, 0, -1, 0, 0}));
  }
  for (const auto& [component, fifth] : {std::pair(u8, 51.0), std::pair(u16, 13107.0)}) {
    TestModel arm;
    arm.attribute("WEIGHTS_0", "VEC4", Values(12, fifth), component)["normalized"] = true;
    EXPECT_EQ(*primitive_of(arm).sets[0].weights, Floats(12, 0.2F));
  }
}

TEST(Read, ImagesAndInverseBindsAreOptional) {
  TestModel arm;
  arm.json["images"] = Json::parse(R"([{"uri": "missing.png"}, {"bufferView": 0}])");
  arm.json["skins"][0].erase("inverseBindMatrices");
  const Matrix inverse_bind = arm.model().skins[0].inverse_binds[1];
  EXPECT_EQ(inverse_bind.rows[0][0], 1);
  EXPECT_EQ(inverse_bind.rows[0][3], 0);
}

TEST(Read, AnyWholeNumberMayBeWrittenAsADecimal) {
  TestModel arm;
  make_sparse(arm, 1);
  const int indices = arm.accessor("SCALAR", {0, 1, 2}, u8);
  arm.primitive().update({{"indices", indices}, {"mode", 5}});
  arm.animate(1, "scale", {0, 1}, Values(6, 1));

  Json leaves = arm.json.flatten();
  for (Json& leaf : leaves) {
    leaf = leaf.is_number() ? Json(leaf.get<double>()) : leaf;
  }
  arm.json = leaves.unflatten();
  ASSERT_NE(arm.json.dump().find(R"("count":3.0)"), std::string::npos);
  EXPECT_EQ(*primitive_of(arm).positions, (Floats{0, 1, 0, 7, 8, 9, 2, 1, 0}));
  EXPECT_EQ(primitive_of(arm).topology, Topology::strip);
  EXPECT_EQ(arm.model().animations[0].channels.at(0).node, 1);

  EXPECT_NO_THROW(
      parse_model(R"({"asset":{"version":"2.0"},"nodes":[{},{"children":[-0,0.2e1]},{}]})"));
  arm.primitive()["mode"] = 5.5;
  EXPECT_EQ(primitive_of(arm).topology, Topology::triangles);
}

TEST(Read, IndicesMayBeSparseWithNoBase) {
  TestModel arm;
  const int places = arm.view({1, 2}, u8);
  const int values = arm.view({2, 1}, u16);
  arm.primitive()["indices"] = arm.json["accessors"].size();
  arm.json["accessors"].push_back({{"type", "SCALAR"}, {"componentType", 5123}, {"count", 3}});
  arm.json["accessors"].back()["sparse"] = {
      {"count", 2},
      {"indices", {{"bufferView", places}, {"componentType", 5121}}},
      {"values", {{"bufferView", values}}}};
  EXPECT_EQ(*primitive_of(arm).indices, (Floats{0, 2, 1}));
}

TEST(Read, APointerToANodeIsCheckedLikeAnyChannel) {
  for (const auto& [pointer, words] : {std::pair("/nodes/9/scale", "refers to node 9"),
                                       std::pair("/nodes/1/rotation", "elements of 4 numbers")}) {
    TestModel arm;
    arm.animate(1, "scale", {0}, {1, 1, 1});
    arm.point_at(pointer);
    EXPECT_TRUE(refused(arm.glb(), words)) << pointer;
  }

  TestModel arm;
  arm.animate(2, "weights", {0}, {1});
  arm.point_at("/nodes/2/weights/0");
  EXPECT_TRUE(refused(arm.glb(), "morph target 0, but there are only 0"));
}

TEST(Read, KeepsEveryPointerThatItDoesNotFollow) {
  for (const char* pointer :
       {"/materials/0/emissiveFactor", "/nodes/1/matrix", "/nodes/01/scale", "/nodes/-1/scale",
        "/nodes/1/scale/0", "/nodes/1", "/nodes/2/weights/", "/meshes/0/weights", "",
        "/nodes/99999999999/scale", "/nodes/1/extensions/KHR_node_visibility/visible"}) {
    TestModel arm;
    arm.animate(1, "scale", {0}, {1, 1, 1});
    arm.point_at(pointer);
    const Model model = arm.model();
    EXPECT_TRUE(model.animations[0].channels.empty()) << pointer;
    EXPECT_EQ(model.unfollowed.at(0).pointer, pointer);
  }
}

TEST(Read, NamesWhatIsBroken) {
  const std::vector<std::array<const char*, 3>> breaks{
      {"/accessors/0/count", "1000000000", "accessor 0 needs 12000000000 bytes"},
      {"/accessors/0/count", "2.5", "/accessors/0/count must be a whole number"},
      {"/accessors/0/count", "1e30", "/accessors/0/count must be a whole number"},
      {"/accessors/0/count", "0", "accessor 0 is empty"},
      {"/accessors/0/byteOffset", "4", "accessor 0 needs 40 bytes"},
      {"/accessors/0/byteOffset", "-4", "/accessors/0/byteOffset must be"},
      {"/accessors/0/bufferView", "99", "buffer view 99"},
      {"/accessors/0/componentType", "5124", "component type"},
      {"/accessors/0/type", R"("VEC2")", "POSITION needs elements of 3"},
      {"/accessors/0", R"({"type":"VEC3","componentType":5126,"count":2000000000})", "far more"},
      {"/accessors/1/normalized", "true", "JOINTS_0 needs plain"},
      {"/accessors/2/count", "2", "WEIGHTS_0 has 2 elements for 3 vertices"},
      {"/accessors/3/count", "1", "only 1 inverse bind"},
      {"/bufferViews/0/byteOffset", "2147483647", "buffer view 0 needs"},
      {"/bufferViews/0/byteStride", "4", "stride of 4"},
      {"/bufferViews/0/byteStride", "13", "multiple of 4"},
      {"/bufferViews/0/buffer", "1", "buffer 1"},
      {"/buffers/0/byteLength", "0", "buffer 0 is empty"},
      {"/buffers/0/byteLength", "99999", "byteLength"},
      {"/nodes/0/children/0", "3", "node 0 refers to node 3"},
      {"/nodes/1/translation", "[1, 2]", "translation has 2 numbers"},
      {"/nodes/1/matrix", "[2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "which has a matrix"},
      {"/nodes/2/skin", "1", "skin 1"},
      {"/nodes/2/skin", "4294967296", "/nodes/2/skin must be"},
      {"/nodes/2/mesh", R"("0")", "/nodes/2/mesh must be"},
      {"/nodes/2/weights", "[1]", "morph weights"},
      {"/skins/0/joints", "[]", "no joints"},
      {"/skins/0/joints/1", "7", "skin 0 refers to node 7"},
      {"/meshes/0/primitives/0/attributes/NORMAL", "50", "accessor 50"},
      {"/meshes/0/primitives/0/attributes/JOINTS_1", "1", "no WEIGHTS_1"},
      {"/meshes/0/primitives/0/targets", R"([{"POSITION": 5}])", "2 elements for 3 vertices"},
      {"/animations/0/channels/0/sampler", "1", "sampler 1"},
      {"/animations/0/channels/0/target/node", "9", "node 9"},
      {"/animations/0/samplers/0/interpolation", R"("CUBICSPLINE")", "6 numbers instead of 18"},
      {"/animations/0/samplers/0/interpolation", R"("SMOOTH")", "SMOOTH"},
      {"/animations/0/channels/0/target/extensions/KHR_animation_pointer", "{}",
       "pointer is missing"},
      {"/extensionsRequired", R"(["KHR_draco_mesh_compression"])", "KHR_draco_mesh_compression"},
      {"/asset/version", R"("1.0")", "version \"1.0\""},
  };
  for (const auto& [place, value, words] : breaks) {
    TestModel arm;
    arm.animate(1, "scale", {0, 1}, {1, 1, 1, 2, 2, 2});
    arm.json[Json::json_pointer(place)] = Json::parse(value);
    EXPECT_TRUE(refused(arm.glb(), words)) << place << " = " << value;
  }
}

/// Under the sanitizers this also shows any read out of bounds.
TEST(Read, AnyOneNumberMayBeAnything) {
  TestModel arm;
  make_sparse(arm, 1);
  arm.primitive()["targets"][0]["POSITION"] = 0;
  arm.animate(2, "weights", {0, 1}, Values(6, 1), "CUBICSPLINE");
  arm.animate(1, "rotation", {0, 1}, Values(8, 0.5));

  int accepted = 0;
  const Json leaves = arm.json.flatten();
  for (const auto& leaf : leaves.items()) {
    for (const int value : {-1, 0, 1, 2, 5, 12, 5126, INT_MAX}) {
      TestModel changed = arm;
      changed.json[Json::json_pointer(leaf.key())] = value;
      try {
        EXPECT_LE(inspect(changed.model()).vertices, 3) << leaf.key() << " = " << value;
        ++accepted;
      } catch (const check::InputError& error) {
        EXPECT_STRNE(error.what(), "");
      }
    }
  }
  EXPECT_GE(accepted, 50);
}

TEST(Read, RefusesATriangleOnAMissingVertex) {
  TestModel arm;
  const int indices = arm.accessor("SCALAR", {0, 1, 3}, u32);
  arm.primitive()["indices"] = indices;
  EXPECT_TRUE(refused(arm.glb(), "mesh 0 refers to vertex 3"));
}

TEST(Read, RefusesKeyTimesThatFall) {
  TestModel arm;
  arm.animate(1, "scale", {1, 0}, {1, 1, 1, 2, 2, 2});
  EXPECT_TRUE(refused(arm.glb(), "key times"));
}

TEST(Read, RefusesEveryTruncationAndDeepNesting) {
  const std::string whole = TestModel().glb();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    std::string part = whole.substr(0, size);
    ASSERT_TRUE(refused(part, "")) << size;
    if (size >= 12) {
      part.replace(8, 2, {static_cast<char>(size), static_cast<char>(size >> 8)});
      ASSERT_TRUE(refused(part, "")) << size << ", with the header made to agree";
    }
  }
  EXPECT_TRUE(refused(std::string(100'000, '['), "nested"));
}

TEST(Read, DecodesADataUriOfAnyPadding) {
  const auto buffer_of = [](const std::string& digits, int length) {
    const Json buffer{{"uri", "data:application/gltf-buffer;base64," + digits},
                      {"byteLength", length}};
    const Json model{{"asset", {{"version", "2.0"}}}, {"buffers", {buffer}}};
    return gltf::load_document(model.dump(), std::nullopt).buffers.at(0);
  };
  EXPECT_EQ(buffer_of("YQ==", 1), "a");
  EXPECT_EQ(buffer_of("YWI=", 2), "ab");
  EXPECT_EQ(buffer_of("YWI", 2), "ab");
  EXPECT_EQ(buffer_of("YWJjZGVmZ2hp", 2), "ab");
  EXPECT_EQ(buffer_of("+/8AYWJj", 5), std::string("\xfb\xff\0"
                                                  "ab",
                                                  5));
  EXPECT_TRUE(refused([&] { buffer_of("YWI=", 3); }, "has 2 bytes, but its byteLength is 3"));
  EXPECT_TRUE(refused([&] { buffer_of("", 1); }, "has 0 bytes"));
  EXPECT_TRUE(refused([&] { buffer_of("Y W\u00e9", 1); }, "has 0 bytes"));
  EXPECT_TRUE(refused([&] { buffer_of("YQ==YWJj", 4); }, "has 1 bytes"));
  EXPECT_EQ(buffer_of("%2Bw%3D%3D", 1), "\xfb");
}

TEST(Read, BuffersStayInsideTheModelsFolder) {
  const TestModel arm;
  const Folder folder;
  const auto with_uri = [&](const std::string& uri) {
    return [&, uri] { read_model(folder.write("model/arm.gltf", arm.gltf(uri))); };
  };

  const std::string outside = folder.write("model2/arm.bin", arm.buffer);
  folder.write("model/data/the arm+1.bin", arm.buffer + "padding");
  folder.write("model/short.bin", "1234");
  std::filesystem::create_symlink(outside, folder.path("model/link.bin"));

  EXPECT_NO_THROW(with_uri("data/the%20arm+1.bin")());
  for (const std::string& uri : std::vector<std::string>{
           "../model2/arm.bin", "%2e%2e/model2/arm.bin", "link.bin", outside}) {
    EXPECT_TRUE(refused(with_uri(uri), "is outside the model's folder")) << uri;
  }
  EXPECT_TRUE(refused(with_uri("gone.bin"), "arm.gltf: the buffer \"gone.bin\" cannot be read"));
  EXPECT_TRUE(refused(with_uri("data"), "cannot be read"));
  EXPECT_TRUE(refused(with_uri("short.bin"), "has 4 bytes"));
}

}  // namespace
}  // namespace plumbline::rig::testing
