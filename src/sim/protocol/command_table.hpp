#pragma once

#include "sim/protocol/commands.hpp"

namespace thorp {

/// Finds the handler of a command by its kind. Subsystems enter their own, so no switch lists them.
class CommandTable {
public:
    /// Sends each Record to `owner.handle(record, ticket)`. A handler refuses a command by throwing
    /// InputError, before it has changed anything.
    template <class Record, class Owner> void add(Owner& owner) {
        handlers_.resize(std::max<size_t>(handlers_.size(), Record::kind + 1));
        require(handlers_[Record::kind].run == nullptr, "two commands are of kind ", Record::kind);
        handlers_[Record::kind] = {&owner, [](void* target, BinaryReader& reader, Ticket ticket) {
                                       Record record;
                                       describe(reader, record);
                                       require(reader.rest().empty(), "a command is too long");
                                       if (target != nullptr) {
                                           static_cast<Owner*>(target)->handle(record, ticket);
                                       }
                                   }};
    }

    /// Parses and runs the command whose heading `reader` has just given.
    void run(const CommandHeading& heading, BinaryReader& reader) const {
        handler_for(heading).run(handler_for(heading).owner, reader, heading.ticket);
    }

    /// Likewise, but only parses it.
    void parse(const CommandHeading& heading, BinaryReader& reader) const {
        handler_for(heading).run(nullptr, reader, heading.ticket);
    }

private:
    struct Handler {
        void* owner = nullptr;
        void (*run)(void* owner, BinaryReader& reader, Ticket ticket) = nullptr;
    };
    [[nodiscard]] const Handler& handler_for(const CommandHeading& heading) const {
        require(heading.kind < handlers_.size() && handlers_[heading.kind].run != nullptr,
                "there is no command of kind ", heading.kind);
        return handlers_[heading.kind];
    }

    Vector<Handler> handlers_;
};

} // namespace thorp
