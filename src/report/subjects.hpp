#pragma once

#include "report/report.hpp"
