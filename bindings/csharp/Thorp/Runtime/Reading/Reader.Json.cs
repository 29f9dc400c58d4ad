using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    // The headers and docs/api.md list these answers' fields.
    public readonly unsafe partial struct Reader
    {
        private delegate int TownQuestion(thorp_reader* reader, thorp_text* json);

        private delegate int PersonQuestion(thorp_reader* reader, thorp_person_id person, thorp_text* json);

        private delegate int PagedQuestion(thorp_reader* reader, ulong* cursor, uint most, thorp_text* lines);

        /// <summary>`seconds`, `people`, `houses`, `hash` and `hashes`. It reads the whole state.</summary>
        public string SummaryJson() => Ask(thorp_reader_summary);

        /// <summary>The whole state, for debugging.</summary>
        public string DumpJson() => Ask(thorp_reader_dump);

        public string MapJson() => Ask(thorp_reader_map);

        public string LedgerJson() => Ask(thorp_reader_ledger);

        /// <summary>
        /// Up to so many lines of JSON, one for each who lives or has lived in the town. Begin with a cursor of 0, and
        /// call again until it is 0 once more.
        /// </summary>
        public string CensusJsonLines(ref ulong cursor, int most) => Ask(thorp_reader_census, ref cursor, most);

        /// <summary>Likewise, what everyone is doing now. <see cref="EventKind.Doing"/> carries on from it.</summary>
        public string DoingsJsonLines(ref ulong cursor, int most) => Ask(thorp_reader_doings, ref cursor, most);

        public string StatisticsJson() => Ask(thorp_reader_statistics);

        public string TraceJson() => Ask(thorp_reader_trace);

        public string PatchReportJson() => Ask(thorp_reader_patch_report);

        public string ZonesJson() => Ask(thorp_reader_zones);

        public string SessionJson() => Ask(thorp_reader_session);

        /// <summary>`key` and `name`. Like the next two, null if they have gone.</summary>
        public string? IdentifyJson(PersonId person) => Ask(thorp_reader_identify, person);

        /// <summary>What someone is doing, and why.</summary>
        public string? ExplainJson(PersonId person) => Ask(thorp_reader_explain, person);

        /// <summary>All that someone is, feels, knows and remembers.</summary>
        public string? LifeJson(PersonId person) => Ask(thorp_reader_life, person);

        /// <summary>Who knows of it, and from whom. Null for an unknown key.</summary>
        public string? IncidentJson(string key)
        {
            using Call call = Call.Begin();
            thorp_text json;
            int status = thorp_reader_incident(Use(call), call.Text(key), &json);
            return Answer.IsOk(status, Status.NotFound) ? Answer.String(json) : null;
        }

        /// <summary>The nearest first.</summary>
        public string ThingsJson(Position centre, double radius)
        {
            using Call call = Call.Begin();
            thorp_text json;
            Answer.Check(thorp_reader_things(Use(call), &centre.Raw, radius, &json));
            return Answer.String(json);
        }

        private string Ask(TownQuestion question)
        {
            using Call call = Call.Begin();
            thorp_text json;
            Answer.Check(question(Use(call), &json));
            return Answer.String(json);
        }

        private string Ask(PagedQuestion question, ref ulong cursor, int most)
        {
            using Call call = Call.Begin();
            thorp_text lines;
            ulong next = cursor;
            Answer.Check(question(Use(call), &next, checked((uint)most), &lines));
            cursor = next;
            return Answer.String(lines);
        }

        private string? Ask(PersonQuestion question, PersonId person)
        {
            using Call call = Call.Begin();
            thorp_text json;
            return Answer.IsOk(question(Use(call), person.Raw, &json), Status.StaleId) ? Answer.String(json) : null;
        }
    }
}
