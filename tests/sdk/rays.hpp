// Cases for the ray functions of the `forms` subjects, and what each language must reply.
#pragma once

namespace plumbline::tests {

inline constexpr const char* ray_cases = R"(
{"op":"ray_triangle_3d","type":"f64","in":{"o":[1,0,0],"d":[0,0,1],"a":[0,0,0],"b":[1,0,0],"c":[0,1,0]}}
{"op":"ray_triangle_3d","type":"f64","in":{"o":[0,0,0],"d":[0,0,1],"a":[0,0,0],"b":[1,0,0],"c":[0,1,0]}}
{"op":"ray_box_3d","type":"f64","in":{"o":[0,0,0],"d":[0,0,1],"min":[0,0,0],"max":[1,1,1]}}
{"op":"ray_box_3d","type":"f64","in":{"o":[-1,0,0],"d":[0,0,1],"min":[0,0,0],"max":[1,1,1]}}
)";

inline constexpr const char* ray_replies = R"({"out":{"kind":"point"}}
{"out":{"kind":"none"}}
{"out":{"kind":"hit","t_enter":0}}
{"out":{"kind":"none"}}
)";

}  // namespace plumbline::tests
