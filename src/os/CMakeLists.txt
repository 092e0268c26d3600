add_library(plumbline_os STATIC child.cpp files.cpp interrupt.cpp self.cpp shell.cpp spawn.cpp)
target_link_libraries(plumbline_os PUBLIC plumbline_check Threads::Threads)
plumbline_compile_together(plumbline_os LEVEL -O1)
