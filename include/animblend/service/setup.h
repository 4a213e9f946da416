#pragma once

#include "animblend/service/service.h"

#define ab_setup_check ab_service_check
