#include <sys/wait.h>

#include <cmath>
#include <cstdlib>

#include "tests/rig/test_model.hpp"

namespace plumbline::rig::testing {
namespace {

class Command : public ::testing::Test {
 protected:
  /// The exit status. Both streams go to `output`.
  int run(const std::string& arguments) {
    const std::string line =
        "cd '" + folder.path("") + "' && '" PLUMBLINE_PROGRAM "' " + arguments + " >output 2>&1";
    const int status = std::system(line.c_str());
    output = folder.read("output");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  int rig(const TestModel& arm, const std::string& options = "") {
    folder.write("arm.glb", arm.glb());
    return run("rig arm.glb --json result.json " + options);
  }

  [[nodiscard]] Json result() const { return Json::parse(folder.read("result.json")); }
  [[nodiscard]] bool says(const char* words) const {
    return output.find(words) != std::string::npos;
  }

  Folder folder;
  std::string output;
};

TEST_F(Command, ShowsTheTextThatItFoundInPlaceOfAModel) {
  const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n";
  const char* start = R"("version https://git-lfs.github.com/spec/)";
  folder.write("arm.glb", pointer);
  EXPECT_EQ(run("rig arm.glb"), 2);
  EXPECT_TRUE(says("expected a glTF model") && says(start)) << output;

  folder.write("arm.bin", pointer);
  folder.write("arm.gltf",
               R"({"asset":{"version":"2.0"},"buffers":[{"uri":"arm.bin","byteLength":900}]})");
  EXPECT_EQ(run("rig arm.gltf"), 2);
  EXPECT_TRUE(says("expected binary data") && says(start)) << output;

  folder.write("arm.gltf", "{\n\"nodes\":[{\"scale\":[1.0f,1,1]}]}");
  EXPECT_EQ(run("rig arm.gltf"), 2);
  EXPECT_TRUE(says("line 2: not valid JSON") && says(R"(found "1.0f")")) << output;
}

TEST_F(Command, RemarksExitZeroAndAreNoFindings) {
  TestModel arm;
  arm.json["nodes"][1]["rotation"] = {0, 0, half_root, half_root};
  EXPECT_EQ(rig(arm), 0) << output;
  EXPECT_EQ(result()["findings"].size(), 0);
  EXPECT_EQ(result()["remarks"].size(), 2);
  EXPECT_EQ(result()["results"][0]["passed"], 3);
  EXPECT_FALSE(says("sample"));

  EXPECT_EQ(rig(arm, "--cases 2"), 0);
  EXPECT_TRUE(says("a sample of 2 of the 3 vertex poses")) << output;
}

TEST_F(Command, AFaultOfTheModelIsInEveryForm) {
  TestModel arm;
  arm.animate(1, "rotation", {0}, {1, 0, 0, 0});
  EXPECT_EQ(rig(arm, "--junit r.xml --sarif r.sarif --markdown r.md"), 1);
  const std::string id = result()["findings"].at(0)["id"];
  EXPECT_EQ(run("report result.json"), 1);
  for (const char* form : {"r.xml", "r.sarif", "r.md", "output"}) {
    EXPECT_NE(folder.read(form).find(id), std::string::npos) << folder.read(form);
  }
  EXPECT_NE(folder.read("r.xml").find("failures=\"1\""), std::string::npos);
  EXPECT_NE(folder.read("r.sarif").find("\"arm.glb\""), std::string::npos);
}

TEST_F(Command, AFaultIsSavedAsACaseThatReplays) {
  TestModel arm;
  arm.animate(1, "rotation", {0}, {1, 0, 0, 0});
  EXPECT_EQ(rig(arm, "--save saved.jsonl"), 1);
  const Json finding = result()["findings"].at(0);
  EXPECT_EQ(finding["check"], "blend_collapses");
  EXPECT_EQ(finding["where"]["vertex"], 1);
  EXPECT_EQ(finding["case"]["in"], Json::parse(folder.read("saved.jsonl"))["in"]);

  EXPECT_EQ(run("eval --input saved.jsonl"), 0);
  EXPECT_TRUE(says("collapsed")) << output;
  EXPECT_EQ(run("audit textbook --contract exact --input saved.jsonl"), 1);
}

TEST_F(Command, ListsEveryBadVertexWithItsFigures) {
  TestModel arm;
  arm.attribute("WEIGHTS_0", "VEC4", {0.75, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0, 0, 0});
  EXPECT_EQ(rig(arm), 1);
  EXPECT_TRUE(says("also vertex 0") && says("fix: Divide")) << output;

  const Json finding = result()["findings"].at(0);
  EXPECT_EQ(
      finding["summary"],
      "2 vertices; sum 0.5 to 0.75; distance moved up to 1.12 units, 55.9% of the model's size");
  EXPECT_EQ(finding["units"]["distance moved"], "units");
  ASSERT_EQ(finding["affected"].size(), 2);
  EXPECT_EQ(finding["affected"][0]["vertex"], 2);
  EXPECT_EQ(finding["affected"][1]["figures"],
            Json::parse(R"({"distance moved": 0.25, "sum": 0.75})"));
  EXPECT_EQ(finding["affected"][1]["stored"]["weights"], Json::parse("[0.75, 0, 0, 0]"));

  EXPECT_EQ(rig(arm, "--verbose"), 1);
  EXPECT_TRUE(says("rest pose: distance moved 0.25 units, sum 0.75")) << output;
  EXPECT_FALSE(says("not listed")) << output;
}

TEST_F(Command, ListsEveryBrokenJointOfEverySkin) {
  TestModel arm;
  arm.json["skins"][0]["inverseBindMatrices"] = arm.accessor("MAT4", Values(32, NAN));
  arm.json["skins"].push_back(arm.json["skins"][0]);
  EXPECT_EQ(rig(arm), 1);

  const Json findings = result()["findings"];
  std::vector<std::array<int, 3>> listed;
  for (const Json& place : findings.at(0)["affected"]) {
    listed.push_back({place["skin"], place["joint"], place["vertices"]});
  }
  EXPECT_EQ(listed, (decltype(listed){{0, 0, 2}, {0, 1, 2}, {1, 0, 0}, {1, 1, 0}}));
  EXPECT_EQ(findings.at(1)["check"], "bone_not_finite");
  EXPECT_EQ(findings.at(1)["problem"], findings.at(0)["problem"]);
}

TEST_F(Command, LongListsShareALimitAndSaySo) {
  TestModel arm;
  const Json small = arm.primitive();
  arm.set_shoulder_weights(Values(1200, 0.5));
  Json& primitives = arm.json["meshes"][0]["primitives"];
  primitives = Json(std::size_t{8}, primitives[0]);
  primitives.push_back(small);
  primitives.back()["attributes"].erase("JOINTS_0");
  primitives.back()["attributes"].erase("WEIGHTS_0");
  EXPECT_EQ(rig(arm, "--cases 2"), 1);

  const Json findings = result()["findings"];
  std::vector<std::size_t> lengths;
  for (const Json& finding : findings) {
    lengths.push_back(finding["affected"].size());
  }
  EXPECT_EQ(lengths, (decltype(lengths){3, 624, 624, 624, 624, 624, 624, 624, 624}));
  EXPECT_TRUE(says("4608 affected places are counted but not listed")) << output;
}

TEST_F(Command, SaysWhichPointersItDidNotFollow) {
  TestModel arm;
  arm.animate(1, "rotation", {0}, {1, 0, 0, 0});
  arm.point_at("/nodes/1/rotation");
  arm.animate(1, "scale", {0}, {1, 1, 1});
  arm.point_at("/materials/0/emissiveFactor");
  const char* note = "not followed: /materials/0/emissiveFactor (animation 0 channel 1)";

  EXPECT_EQ(rig(arm, "--html r.html"), 1);
  EXPECT_EQ(result()["findings"].at(0)["check"], "blend_collapses");
  EXPECT_EQ(result()["rig"]["unfollowed"].size(), 1);
  EXPECT_TRUE(says(note)) << output;
  EXPECT_NE(folder.read("r.html").find(note), std::string::npos);

  arm.json["nodes"][2].erase("skin");
  EXPECT_EQ(rig(arm), 0);
  EXPECT_TRUE(says(note)) << output;
}

TEST_F(Command, ASubjectFailsOnASoundModel) {
  TestModel arm;
  arm.json["nodes"][0]["scale"] = {-1, 1, 1};
  EXPECT_EQ(rig(arm), 0);
  EXPECT_EQ(rig(arm, "textbook"), 1);
  EXPECT_EQ(result()["findings"].at(0)["subject"], "textbook");
  EXPECT_TRUE(says("mesh 0 \"Arm\" primitive 0 vertex")) << output;
}

TEST_F(Command, NamesStayText) {
  TestModel arm;
  arm.json["nodes"][1].update({{"name", "\x1b[2J\n" + std::string(54, 'x') + "é"}});
  arm.json["nodes"][1]["translation"] = {2, 0, 0};
  EXPECT_EQ(rig(arm), 0) << output;
  EXPECT_TRUE(says("[2J"));
  EXPECT_FALSE(says("\x1b"));
  EXPECT_EQ(result()["remarks"].at(0)["where"]["node_name"], arm.json["nodes"][1]["name"]);
}

TEST_F(Command, AModelWithNoSkinSaysSo) {
  TestModel arm;
  arm.json.erase("skins");
  arm.json["nodes"][2].erase("skin");
  EXPECT_EQ(rig(arm), 0);
  EXPECT_TRUE(says("no skin"));
  EXPECT_EQ(result()["rig"]["vertices"], 0);
}

TEST_F(Command, BadInputExitsTwoAndSparesTheModel) {
  EXPECT_EQ(run("rig absent.glb"), 2);
  EXPECT_TRUE(says("absent.glb"));
  EXPECT_EQ(rig(TestModel(), "--save arm.glb"), 2);
  EXPECT_EQ(run("rig arm.glb --json arm.glb"), 2);
  EXPECT_EQ(folder.read("arm.glb"), TestModel().glb());
}

TEST_F(Command, PublicModels) {
  const char* data = std::getenv("PLUMBLINE_PUBLIC_DATA");
  if (data == nullptr) {
    GTEST_SKIP() << "PLUMBLINE_PUBLIC_DATA is not set";
  }

  struct Figures {
    std::string file;
    int vertices, joints, bad_weight_sums;
  };
  for (const Figures& model : std::vector<Figures>{{"Fox.glb", 1728, 24, 0},
                                                   {"RiggedFigure.glb", 370, 19, 0},
                                                   {"RiggedFigure_2018.glb", 370, 19, 31},
                                                   {"RiggedSimple.glb", 160, 2, 0},
                                                   {"SimpleSkin.gltf", 10, 2, 0},
                                                   {"InfiniteSkinnedTentacle.glb", 40, 840, 0},
                                                   {"two_triangles.glb", 6, 2, 0},
                                                   {"Animation_Skin_03.gltf", 6, 2, 0},
                                                   {"Animation_SkinType_01.gltf", 6, 2, 0},
                                                   {"Animation_SkinType_02.gltf", 6, 2, 0},
                                                   {"interpolation_test.gltf", 0, 0, 0}}) {
    SCOPED_TRACE(model.file);
    const std::string path = std::filesystem::absolute(data) / "models" / model.file;
    ASSERT_EQ(run("rig '" + path + "' --cases 300 --json result.json"),
              model.bad_weight_sums == 0 ? 0 : 1)
        << output;
    EXPECT_EQ(result()["rig"]["vertices"], model.vertices);
    EXPECT_EQ(result()["rig"]["joints"], model.joints);
    EXPECT_EQ(result()["rig"]["bad_weight_sums"], model.bad_weight_sums);
    if (model.bad_weight_sums != 0) {
      EXPECT_EQ(result()["findings"].at(0)["affected"].size(), model.bad_weight_sums);
    }
  }
}

}  // namespace
}  // namespace plumbline::rig::testing
