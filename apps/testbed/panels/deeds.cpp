// What the avatar can do to whoever is nearest, and what the town makes of it.
#include "testbed/panel.hpp"

namespace testbed {
namespace {

class DeedsPanel final : public Panel {
    static constexpr double reach_m = 3;
    static constexpr double coins_at_stake = 5;

    struct Repute {
        std::string deed;
        size_t known_to = 0;
        std::vector<std::pair<std::string, double>> standings;
    };

    struct Offer {
        std::string deed;
        std::string name;
        std::string target;
    };

    static Repute read_repute(thorp::Reader& reader, thorp_person_id avatar,
                              const std::string& deed, const Json& factions) {
        Repute repute;
        if (thorp_text json{}; reader.incident(deed, json) == THORP_OK) {
            const Json account = app::parse_answer(json);
            repute = {account.at("text"), account.at("known_to").size(), {}};
        }
        for (const Json& faction : factions) {
            if (double standing = 0;
                reader.standing(faction.get<std::string>(), avatar, standing) == THORP_OK) {
                repute.standings.emplace_back(faction, standing);
            }
        }
        return repute;
    }

    static const Actor* nearest_to(const Game& game, const Actor& avatar) {
        const Actor* nearest = nullptr;
        double least_m = reach_m;
        for (const Actor& actor : game.actors.all()) {
            if (const double metres = std::abs(actor.shown.at - avatar.shown.at);
                &actor != &avatar && actor.body.zone == avatar.body.zone && metres < least_m) {
                nearest = &actor;
                least_m = metres;
            }
        }
        return nearest;
    }

    void raise(Game& game, const Actor& avatar, thorp_person_id victim, std::string_view kind) {
        deed_ = fmt::format("{}-at-{}-{}", kind, game.view.time_milliseconds, ++deeds_);
        thorp::IncidentDef def;
        def.key = thorp::text(deed_);
        def.kind = thorp::text(kind);
        def.who = thorp::by_id(game.avatar);
        def.victim = thorp::by_id(victim);
        def.position = {avatar.body.at, avatar.body.zone, 0};
        Game::sent(game.world.raise_incident(def));
        game.overlays.insert("rumour");
    }

    /// It needs to know what they have, so it is done from the thread that asks.
    static void hand_coins(Game& game, thorp_person_id to, double coins) {
        game.asker.ask([&world = game.world, to, coins](thorp::Reader& reader) {
            if (thorp_text json{}; reader.life(to, json) == THORP_OK) {
                thorp::FactDef def;
                def.who = thorp::by_id(to);
                def.topic = thorp::text("money");
                def.value =
                    std::max(0.0, app::parse_answer(json).at("money").get<double>() + coins);
                Game::sent(world.set_fact(def));
            }
        });
    }

    void draw(Game& game, const Painter& /*painter*/) override {
        const Actor* avatar = game.actors.find(game.avatar);
        if (avatar == nullptr) {
            return;
        }
        const Actor* other = nearest_to(game, *avatar);
        const thorp_person_id victim = other != nullptr ? other->body.person : thorp_person_id{};
        if (is_key_struck(SDL_SCANCODE_3)) {
            raise(game, *avatar, victim, "attack");
        } else if (is_key_struck(SDL_SCANCODE_1) && other != nullptr) {
            raise(game, *avatar, victim, "theft");
            hand_coins(game, victim, -coins_at_stake);
        } else if (is_key_struck(SDL_SCANCODE_2) && other != nullptr) {
            raise(game, *avatar, victim, "gift");
            hand_coins(game, victim, coins_at_stake);
        }
    }

    /// The deeds that are open to the avatar: to `other`, who may be nobody, and by themselves.
    static std::vector<Offer> read_offers(thorp::Reader& reader, thorp_person_id avatar,
                                          thorp_person_id other) {
        std::vector<std::string> targets{""};
        if (thorp_text json{}; other.bits != 0 && reader.life(other, json) == THORP_OK) {
            targets.insert(targets.begin(), app::parse_answer(json).at("key"));
        }
        std::vector<Offer> offers;
        for (const std::string& target : targets) {
            thorp_text json{};
            for (const Json& deed : reader.deeds(avatar, target, json) == THORP_OK
                                        ? app::parse_answer(json)
                                        : Json::array()) {
                if (deed.at("is_open") == true) {
                    offers.push_back({deed.at("deed"), deed.at("name"), target});
                }
            }
        }
        return offers;
    }

    void show_offers(Game& game) {
        const Actor* avatar = game.actors.find(game.avatar);
        const Actor* other = avatar != nullptr ? nearest_to(game, *avatar) : nullptr;
        offers_.refresh(
            game.asker, 300,
            [self = game.avatar, to = other != nullptr ? other->body.person : thorp_person_id{}](
                thorp::Reader& reader) { return read_offers(reader, self, to); });
        uint64_t row = 0;
        for (const Offer& offer : *offers_) {
            if (show_choice(offer.name, ++row)) {
                thorp::DeedDef def;
                def.flags = THORP_DEED_IF_OPEN;
                def.who = thorp::by_id(game.avatar);
                def.deed = thorp::text(offer.deed);
                def.target =
                    offer.target.empty() ? thorp_person_ref{} : thorp::by_key(offer.target);
                Game::sent(game.world.do_deed(def));
            }
        }
    }

    void show_confrontation(Game& game) {
        if (question_ == 0) {
            return;
        }
        show_text(demand_);
        const bool yields = ImGui::Button("Yield");
        ImGui::SameLine();
        if (const bool refuses = ImGui::Button("Refuse"); yields || refuses) {
            Game::sent(game.world.allow_deed(std::exchange(question_, 0), yields));
        }
    }

    void on_event(const thorp_event& event) override {
        if (event.kind == THORP_EVENT_CONFRONTED) {
            question_ = event.question;
            confronter_ = event.person;
            demand_ = fmt::format("You are stopped: {}.", thorp::view_of(event.text));
        } else if (event.kind == THORP_EVENT_DEED_FAILED && event.person.bits == confronter_.bits) {
            question_ = 0;
        }
    }

    void show(Game& game) override {
        show_confrontation(game);
        show_offers(game);
        show_faint("Or, beside someone: 1 steals, 2 gives, 3 attacks.");
        repute_.refresh(game.asker, 500,
                        [avatar = game.avatar, deed = deed_,
                         factions = game.town.facts.at("factions")](thorp::Reader& reader) {
                            return read_repute(reader, avatar, deed, factions);
                        });
        if (!repute_->deed.empty()) {
            show_text(fmt::format("{} know that {}.", repute_->known_to, repute_->deed));
        }
        for (const auto& [faction, standing] : repute_->standings) {
            show_text(fmt::format("{:+5.1f}  {}", standing, faction));
        }
    }

    [[nodiscard]] bool applies(const Game& game) const override { return game.avatar.bits != 0; }

    std::string deed_;
    uint32_t deeds_ = 0;
    Answer<Repute> repute_;
    Answer<std::vector<Offer>> offers_;
    uint64_t question_ = 0;
    thorp_person_id confronter_{};
    std::string demand_;
};

const PanelEntry<DeedsPanel> deeds_panel({"Your deeds and standing", Column::left, 43});

} // namespace
} // namespace testbed
