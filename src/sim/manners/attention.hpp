// Who looks at whom, and who speaks.
#pragma once

#include "sim/manners/moment.hpp"

namespace thorp {

void glance_at(const MannersMoment& moment, uint32_t body, uint32_t other);

/// Now and then picks someone who passes. It writes only its own body's rows.
[[nodiscard]] std::optional<Report> look_about(const MannersMoment& moment, uint32_t body);

/// Players are noticed from further off, and at once. This writes the rows of those who do.
void draw_glances(const MannersMoment& moment, uint32_t player, Vector<Report>& reports);

/// Turns the head to whoever has its attention. It writes only its own body's rows.
void turn_head(const MannersMoment& moment, uint32_t body);
/// Instead, for someone who is startled. Whoever is free to turn round does so.
void turn_to_noise(const MannersMoment& moment, uint32_t body);

/// Passes the word round a circle or a party, and has the others look at who has it.
void take_turns(const MannersMoment& moment, Formation& formation,
                std::span<const uint32_t> members, Vector<Report>& reports);

} // namespace thorp
