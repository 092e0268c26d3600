# A project of its own, as yours would be.
cmake_minimum_required(VERSION 3.21)
project(engine LANGUAGES CXX)
enable_testing()

include(../PlumblineAudit.cmake)
plumbline_add_audit(engine_audit SOURCES mine.cpp OPTIONS --cases 2000)
