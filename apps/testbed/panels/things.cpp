// Dropping carts, doors and benches at the pointer, and using what the avatar stands by.
#include "testbed/panel.hpp"

#include <algorithm>

namespace testbed {
namespace {

class ThingsPanel final : public Panel {
    void on_event(const thorp_event& event) override {
        if (event.kind == THORP_EVENT_USED && event.ticket != 0) {
            news_ = fmt::format("{} used {}: {}", event.person_key.data, event.subject.data,
                                event.text.data);
        }
    }

    void draw(Game& game, const Painter& /*painter*/) override {
        if (!std::exchange(has_begun_, true) && game.town.facts.at("things") != 0) {
            game.overlays.insert("things");
        }
        if (!news_.empty()) {
            game.say(std::exchange(news_, {}));
        }
        const Spot pointer = game.camera.to_ground(ImGui::GetIO().MousePos);
        if (is_key_struck(SDL_SCANCODE_C)) {
            drop_cart(game, pointer);
        } else if (is_key_struck(SDL_SCANCODE_O)) {
            drop_thing(game, "push_door", pointer,
                       ImGui::GetIO().KeyShift ? Spot(0.6, 0) : Spot(0, 0.6));
        } else if (is_key_struck(SDL_SCANCODE_B)) {
            drop_thing(game, "bench", pointer, {});
        }
        if (const Actor* avatar = game.actors.find(game.avatar)) {
            near_.refresh(game.asker, 100,
                          [at = thorp_position{avatar->body.at, avatar->body.zone, 0}](
                              thorp::Reader& reader) {
                              constexpr double looks_m = 2.5;
                              return app::ask(reader, &thorp::Reader::things, at, looks_m);
                          });
            if (!near_->empty()) {
                handle_keys_for(game, near_->front());
            }
        }
    }

    /// Dropping one on another takes that away.
    void drop_cart(Game& game, Spot middle) {
        constexpr Spot half_size(1.3, 0.7);
        game.overlays.insert("things");
        const auto there = std::find_if(carts_.begin(), carts_.end(), [&](const auto& cart) {
            return std::abs(cart.second - middle) < half_size.real();
        });
        if (there != carts_.end()) {
            Game::sent(game.world.unblock(there->first));
            carts_.erase(there);
            return;
        }
        std::vector<thorp_vec3> outline;
        for (const Spot corner :
             {half_size, std::conj(half_size), -half_size, -std::conj(half_size)}) {
            outline.push_back(
                app::position_at(middle + corner, game.camera.zone, game.camera.storey.value_or(0))
                    .at);
        }
        thorp::ObstacleDef def;
        def.key = thorp::text(
            carts_.emplace_back(fmt::format("dropped-cart-{}", ++dropped_), middle).first);
        def.points = outline.data();
        def.point_count = static_cast<uint32_t>(outline.size());
        def.zone = game.camera.zone;
        Game::sent(game.world.block(def));
    }

    void drop_thing(Game& game, std::string_view kind, Spot middle, Spot half_span) {
        game.overlays.insert("things");
        const std::string key = fmt::format("dropped-{}-{}", kind, ++dropped_);
        thorp::ThingDef def;
        def.key = thorp::text(key);
        def.kind = thorp::text(kind);
        def.flags = half_span != Spot() ? THORP_THING_SPANS : 0;
        def.position =
            app::position_at(middle - half_span, game.camera.zone, game.camera.storey.value_or(0));
        def.span_end = app::position_at(middle + half_span, game.camera.zone).at;
        Game::sent(game.world.add_thing(def));
    }

    static void handle_keys_for(Game& game, const Json& thing) {
        const auto& key = thing.at("key").get_ref<const std::string&>();
        const Json& verbs = thing.at("verbs");
        if (is_key_struck(SDL_SCANCODE_E) && !verbs.empty()) {
            thorp::OrderDef def;
            def.kind = THORP_ORDER_USE;
            def.thing = thorp::text(key);
            def.verb = thorp::text((thing.value("blocks", true) ? verbs.front() : verbs.back())
                                       .get_ref<const std::string&>());
            game.order(game.avatar, def);
        } else if (is_key_struck(SDL_SCANCODE_L) && thing.contains("blocks")) {
            Game::sent(thing.contains("locked_to") ? game.world.unlock(key)
                                                   : game.world.lock(key, nullptr, 0));
        }
    }

    void show(Game& /*game*/) override {
        for (const Json& thing : *near_) {
            show_text(fmt::format("{}: {}{}", thing.at("key").get<std::string>(),
                                  thing.at("state").get<std::string>(),
                                  thing.contains("locked_to") ? ", locked" : ""));
        }
    }

    Answer<Json> near_;
    std::vector<std::pair<std::string, Spot>> carts_;
    uint32_t dropped_ = 0;
    std::string news_;
    bool has_begun_ = false;
};

const PanelEntry<ThingsPanel> things_panel({"Things near you", Column::left, 44, false});

} // namespace

} // namespace testbed
