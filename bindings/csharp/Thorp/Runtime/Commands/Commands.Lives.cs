using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    public unsafe partial class Commands
    {
        /// <summary>Changes who someone is or what they think. lives.h has the table of topics.</summary>
        public Sent SetFact(Who who, string topic, string? key = null, double value = 0, string? about = null,
            Who other = default)
        {
            using Call call = Call.Begin();
            thorp_fact_def def;
            thorp_fact_def_init(&def, (uint)sizeof(thorp_fact_def));
            def.who = call.Person(who);
            def.topic = call.Text(topic);
            def.key = call.Text(key);
            def.value = value;
            def.about = call.Text(about);
            def.other = call.Person(other);
            ulong ticket;
            return new Sent(thorp_world_set_fact(Use(call), &def, &ticket), ticket);
        }

        /// <summary>
        /// Adds a reason that all of a faction's members share, from -100 to 100. With 0 it drops it.
        /// </summary>
        public Sent AddStanding(string faction, Who about, string reason, double amount)
        {
            using Call call = Call.Begin();
            ulong ticket;
            int status = thorp_world_add_standing(Use(call), call.Text(faction), call.Person(about), call.Text(reason),
                amount, &ticket);
            return new Sent(status, ticket);
        }

        /// <summary>thorp works out who notices.</summary>
        public Sent RaiseIncident(string key, string kind, Who who, Position position, Who victim = default,
            bool isDisguised = false) =>
            Raise(key, kind, who, position, victim, default, Flag(isDisguised, THORP_INCIDENT_DISGUISED));

        /// <summary>Just these witnesses see it, however few, wherever they are.</summary>
        public Sent RaiseIncident(string key, string kind, Who who, Position position, ReadOnlySpan<Who> witnesses,
            Who victim = default, bool isDisguised = false) =>
            Raise(key, kind, who, position, victim, witnesses,
                Flag(isDisguised, THORP_INCIDENT_DISGUISED) | THORP_INCIDENT_NAMES_WITNESSES);

        /// <summary>There is nothing left to find. Those who know go on knowing.</summary>
        public Sent EndIncident(string key)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_end_incident(Use(call), call.Text(key), &ticket), ticket);
        }

        public Sent Tell(Who who, string incident, Who? from = null, bool withoutCulprit = false)
        {
            using Call call = Call.Begin();
            thorp_person_ref teller = call.Person(from ?? default);
            ulong ticket;
            int status = thorp_world_tell(Use(call), call.Person(who), call.Text(incident),
                from == null ? null : &teller, Flag(withoutCulprit, THORP_TELL_WITHOUT_CULPRIT), &ticket);
            return new Sent(status, ticket);
        }

        public Sent Forget(Who who, string incident)
        {
            using Call call = Call.Begin();
            ulong ticket;
            return new Sent(thorp_world_forget(Use(call), call.Person(who), call.Text(incident), &ticket), ticket);
        }

        private Sent Raise(string key, string kind, Who who, Position position, Who victim, ReadOnlySpan<Who> witnesses,
            uint flags)
        {
            using Call call = Call.Begin();
            thorp_incident_def def;
            thorp_incident_def_init(&def, (uint)sizeof(thorp_incident_def));
            def.flags = flags;
            def.key = call.Text(key);
            def.kind = call.Text(kind);
            def.who = call.Person(who);
            def.victim = call.Person(victim);
            def.position = position.Raw;
            def.witnesses = call.People(witnesses);
            def.witness_count = (uint)witnesses.Length;
            ulong ticket;
            return new Sent(thorp_world_raise_incident(Use(call), &def, &ticket), ticket);
        }
    }
}
