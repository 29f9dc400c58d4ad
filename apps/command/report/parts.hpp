// The sections of the report. Each writes its own heading, and has a file of its own.
#pragma once

#include "command/report/html.hpp"
#include "command/survey.hpp"
#include "common/census.hpp"

namespace app {

void add_footfall_maps(Html& html, const Survey& survey, const Json& facts, const TownMap& map);
void add_day_by_hour(Html& html, const Survey& survey, const Json& facts);
void add_some_days(Html& html, const Survey& survey, const Json& facts, thorp::Reader& reader);
void add_age_pyramid(Html& html, const Census& census);
void add_web_of_friends(Html& html, const Census& census);
void add_wealth(Html& html, const Census& census);

} // namespace app
