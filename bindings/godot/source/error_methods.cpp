// Errors.
#include "generated/own_methods.hpp"

namespace thorp::godot {

/// func get_last_error() -> String
/// Why the latest call of one of these methods failed; empty if it did not.
Variant get_last_error(Call& call) { return call.node().last_error; }

/// func has_shown_error() -> bool
/// Whether that failure was a mistake, and so has been shown as an error. It is none if the town
/// was busy, or if what was asked about is not there.
Variant has_shown_error(Call& call) { return call.node().has_shown_error; }

} // namespace thorp::godot
