using System;
using Thorp.Raw;
using static Thorp.Raw.Native;

namespace Thorp
{
    // A question about someone who has gone gives null.
    public readonly unsafe partial struct Reader
    {
        public PersonId? FindPerson(string key)
        {
            using Call call = Call.Begin();
            thorp_person_id person;
            int status = thorp_reader_find_person(Use(call), call.Text(key), &person);
            return Answer.IsOk(status, Status.NotFound) ? new PersonId(person.bits) : null;
        }

        /// <summary>Watched or not. Null if they have gone.</summary>
        public Whereabouts? Where(PersonId person)
        {
            using Call call = Call.Begin();
            thorp_where where;
            thorp_where_init(&where, (uint)sizeof(thorp_where));
            int status = thorp_reader_where(Use(call), person.Raw, &where);
            return Answer.IsOk(status, Status.StaleId) ? new Whereabouts(where) : null;
        }

        /// <summary>Seen from above: on any storey, indoors or out, watched or not.</summary>
        public Span<PersonId> PeopleNear(Position centre, double radius)
        {
            using Call call = Call.Begin();
            thorp_people people;
            return Copy(thorp_reader_people_near(Use(call), &centre.Raw, radius, &people), people);
        }

        public Span<PersonId> PeopleAt(int place)
        {
            using Call call = Call.Begin();
            thorp_people people;
            return Copy(thorp_reader_people_at(Use(call), (uint)place, &people), people);
        }

        /// <summary>Those whose name or key has this part in it. It may visit everyone.</summary>
        public Span<PersonId> PeopleNamed(string part, int most)
        {
            using Call call = Call.Begin();
            thorp_people people;
            return Copy(thorp_reader_people_named(Use(call), call.Text(part), checked((uint)most), &people), people);
        }

        /// <summary>It visits everyone.</summary>
        public Span<PersonId> PeopleTagged(string tag)
        {
            using Call call = Call.Begin();
            thorp_people people;
            return Copy(thorp_reader_people_tagged(Use(call), call.Text(tag), &people), people);
        }

        /// <summary>Null if either has gone.</summary>
        public double? Opinion(PersonId person, PersonId of)
        {
            using Call call = Call.Begin();
            double opinion;
            int status = thorp_reader_opinion(Use(call), person.Raw, of.Raw, &opinion);
            return Answer.IsOk(status, Status.StaleId) ? opinion : null;
        }

        /// <summary>The mean opinion of a faction's members. It visits everyone. Null if the person has gone.</summary>
        public double? Standing(string faction, PersonId of)
        {
            using Call call = Call.Begin();
            double standing;
            int status = thorp_reader_standing(Use(call), call.Text(faction), of.Raw, &standing);
            return Answer.IsOk(status, Status.StaleId) ? standing : null;
        }

        private Span<PersonId> Copy(int status, thorp_people people)
        {
            Answer.Check(status);
            return Answer.Copy(people.ids, people.count, ref window.People);
        }
    }
}
