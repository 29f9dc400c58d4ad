#include "sim/manners/moment.hpp"

namespace thorp {
namespace {

constexpr Range<Time> timer_range{0, 2 * latest_time};

} // namespace

void describe(Archive& archive, Manner& manner, uint32_t zone_count) {
    archive.record("role", manner.role, zone_count);
    archive.field("random_seed", manner.random_seed);
    archive.field("looks_about_at", manner.looks_about_at, timer_range);
    archive.optional_index("gaze", manner.gaze, max_people);
    archive.optional_index("attends", manner.attends, max_people);
    archive.optional_index("glance", manner.glance, max_people);
    archive.field("glance_ends", manner.glance_ends, timer_range);
    archive.field("gives_way_until", manner.gives_way_until, timer_range);
    archive.optional_time("pressed_since", manner.pressed_since);
    archive.optional_time("away_since", manner.away_since);
    archive.field("moves_up_at", manner.moves_up_at, timer_range);
    archive.optional_time("remarked_at", manner.remarked_at);
    archive.field("speaks_until", manner.speaks_until, timer_range);
    archive.record("off_party", manner.off_party);
    archive.field("gap_share", manner.stance.gap_share, {0.001F, 2});
    archive.record("shift", manner.stance.shift);
    archive.field("turn", manner.stance.turn, {-full_turn, full_turn});
    archive.field("stance_changes_at", manner.stance.changes_at, timer_range);
    archive.field("is_stepping", manner.stance.is_stepping);
    if (archive.has_format(2)) {
        archive.field("startled_until", manner.startled_until, timer_range);
        archive.record("startled_by", manner.startled_by);
    }
}

void describe(Archive& archive, Formation& formation) {
    archive.index("group", formation.group, max_people);
    archive.record("middle", formation.middle);
    archive.field("carried", formation.carried_m, {0, far_away});
    archive.optional_index("speaker", formation.speaker, max_people);
    archive.field("turn_ends", formation.turn_ends, timer_range);
    archive.optional_index("caller", formation.caller, max_people);
    archive.field("calls_since", formation.calls_since, timer_range);
}

} // namespace thorp
