#include "runtime/session/session.hpp"

namespace thorp {

void Session::seal(Time end) {
    open_.end = end;
    sealed_.clear();
    BinaryWriter writer(sealed_);
    describe(writer, open_);
    open_.commands.clear();
    open_.towns.clear();
    if (listener_ != nullptr) {
        listener_->on_seal(sealed_);
    }
    replica_.run(parse_seal(sealed_), towns_);
    towns_.clear();
}

} // namespace thorp
