using System;
using System.Linq;

namespace Thorp.Tests
{
    internal static class CommandTests
    {
        private static readonly string[] Tags = { "guard", "tall" };
        private static readonly Who[] Pair = { "ann", "bo" };
        private static readonly Vec3[] Barrier = { new(20, -1, 0), new(21, -1, 0), new(21, 51, 0), new(20, 51, 0) };

        public static void AnEventCarriesItsTicketPersonAndNumber()
        {
            World world = Scene.Watched();
            world.Run(0);
            Ticket ticket = world.Warp("ann", Scene.Crossing).Ticket;
            world.Step(0);
            TownEvent warped = world.TakeEvents().ToArray().Single(each => each.Ticket == ticket);
            Expect.Equal((EventKind.Warped, world.IdOf("ann"), 7L), (warped.Kind, warped.Person, warped.PersonNumber));
            Expect.Near(30, warped.Position.At.X, 0.01);
        }

        public static void EachKindOfOrderEnds()
        {
            World world = Scene.Watched();
            void ExpectDone(Sent sent)
            {
                world.Step(60000);
                Expect.Equal(EventKind.OrderDone,
                    world.TakeEvents().ToArray().Last(each => each.Ticket == sent.Ticket).Kind);
            }
            ExpectDone(world.GiveOrder(Pair, Order.Talk()));
            ExpectDone(world.GiveOrder(Pair, Order.Go(Scene.Crossing)));
            ExpectDone(world.GiveOrder("ann", Order.Flee("bo", 8)));
            ExpectDone(world.GiveOrder("ann", Order.Follow("bo", 2, 20000)));
            ExpectDone(world.GiveOrder("ann", Order.Flee(Scene.Crossing, 6)));
            ExpectDone(world.GiveOrder("ann", Order.Join("bo")));
            ExpectDone(
                world.GiveOrder("ann", Order.Patrol(new[] { new Position(25, 25, 0), Scene.Crossing }, laps: 1)));
            ExpectDone(world.GiveOrder("ann", Order.Face(Scene.Road)));
            ExpectDone(world.GiveOrder("ann", Order.Wait(1000)));
            ExpectDone(world.GiveOrder("ann", Order.Use("bench", "sit").With(OrderModes.Approach)));
            Expect.That(world.BodyOf("ann").Is(BodyStates.InSlot), "Ann to sit");
        }

        public static void HoldsFallsAndDeaths()
        {
            World world = Scene.Watched();
            world.Hold("baker", "quest", priority: 5);
            world.GiveOrder("baker", Order.Wait(), "rival");
            world.Release("baker", "quest");
            world.KnockOut("ann");
            world.Revive("ann");
            world.Kill("ann");
            world.RemovePerson("bo");
            string events = world.Run(200);
            string[] all =
            {
                "Held baker quest", "OrderFailed baker held", "Released baker", "KnockedOut ann", "Revived ann",
                "Died ann", "PersonRemoved bo",
            };
            foreach (string expected in all)
            {
                Expect.Contains(events, expected);
            }
        }

        public static void ObstaclesLocksPlacesAndThings()
        {
            World world = Scene.Watched();
            bool Reaches(Position goal) =>
                world.Run(200) != null && world.Ask(reader => reader.TryFindRoute(Scene.Road, goal, out _));
            world.Block("wall", Barrier, blocksSight: true);
            Expect.Equal((false, false),
                (Reaches(Scene.Crossing), world.Ask(reader => reader.CanSee(Scene.Road, Scene.Crossing))));
            world.Unblock("wall");
            Expect.That(Reaches(Scene.Crossing), "a way");

            var taproom = new Position(4, 5, 0, world.CopyTown().FindZone("inn")!.Value);
            world.Lock("inn-door", Tags);
            world.GiveOrder("ann", Order.Go(taproom));
            Expect.Contains(world.Run(1000), "OrderFailed ann no_route");
            world.Unlock("inn-door");
            Expect.That(Reaches(taproom), "a way in");

            world.AddPlace("well", "green", new Position(5, 45, 0), radius: 2, capacity: 3, name: "Odin's Well");
            world.AddThing("gate", "push_door", new Position(3, 20, 0), spanEnd: new Vec3(5, 20, 0), tags: Tags);
            world.Run(200);
            Expect.That(world.Ask(reader => reader.FindPlace("well")) != null, "the well");
            Expect.Contains(world.Ask(reader => reader.MapJson()), "Odin's Well");
            Expect.Contains(world.Ask(reader => reader.ThingsJson(Scene.Road, 10)), "\"width\"");
            world.RemovePlace("well");
            world.RemoveThing("gate");
            world.Run(200);
            Expect.Equal((null, "[]"),
                world.Ask(reader => (reader.FindPlace("well"), reader.ThingsJson(Scene.Road, 10))));
        }

        public static void FactsAndIncidents()
        {
            World world = Scene.Watched();
            world.SetFact("ann", "opinion", "gift", 20, other: "bo");
            world.SetLabels("bo", Tags, 9);
            world.RaiseIncident("purse", "theft", "bo", Scene.Road, new Who[] { "elder" });
            world.Tell("baker", "purse", from: "elder");
            string events = world.Run(400);
            Expect.Contains(events, "Learned elder saw purse");
            Expect.Contains(events, "Learned baker told purse");
            world.Forget("baker", "purse");
            world.EndIncident("purse");
            world.Run(200);
            (PersonId ann, PersonId bo) = (world.IdOf("ann"), world.IdOf("bo"));
            using Reader reader = world.Read();
            Expect.Contains(reader.LifeJson(ann), "gift");
            Expect.That(reader.Opinion(ann, bo) > reader.Opinion(bo, ann), "Ann to like Bo more");
            Expect.Equal(bo, reader.PeopleTagged("tall").ToArray().Single());
            Expect.That(reader.IncidentJson("purse") is string json && json.Contains("elder")
                && !json.Contains("baker"), "one to know");
        }

        public static void TimeQuestionsAndGatherings()
        {
            World world = Scene.Watched();
            world.SetRate(10);
            world.SetAsking(60000, usualAnswer: false);
            world.Step(200);
            PersonId ann = world.IdOf("ann");
            world.Reply(world.TakeEvents().ToArray().Single(each => each.Kind == EventKind.Question
                && each.Person == ann).Question, true);
            Expect.Contains(world.Run(400), "Shown ann");
            Expect.Equal((1, 100), (world.CopyView().BodyCount, world.CopyView().TickMilliseconds));
            world.Gather("moot", "green", milliseconds: 1000000, layout: GatheringLayout.Ring);
            Expect.Contains(world.Run(1000), "GatheringBegan  moot");
            world.Dismiss("moot");
            world.SkipToHour(20);
            Expect.Contains(world.Run(1000), "GatheringEnded  moot");
            Expect.That(world.CopyView().Is(ViewStates.Skipping), "a skip");
            world.StopSkip();
            world.Run(200);
            Expect.That(!world.CopyView().Is(ViewStates.Skipping), "no skip");
        }

        public static void TheCalendarCanStandStill()
        {
            World world = Scene.Watched();
            world.SetCalendarPace(0);
            world.Run(1000);
            long stopped = world.CopyView().CalendarMilliseconds;
            world.Run(1000);
            Expect.Equal((stopped, 0.0), (world.CopyView().CalendarMilliseconds, world.CopyView().CalendarPace));
        }

        public static void TheCensusAndTheDiaryCoverEveryone()
        {
            var options = new WorldOptions { People = 10, Modes = WorldModes.KeepsDiary };
            var world = new World(Town.FromFiles(default, TownFile.BuiltIn("starter")), options);
            ulong cursor = 0;
            string census = "";
            do
            {
                census += world.Ask(reader => reader.CensusJsonLines(ref cursor, 4));
            }
            while (cursor != 0);
            string doings = world.Ask(reader => reader.DoingsJsonLines(ref cursor, 100));
            Expect.Equal((15, 15), (census.Count(letter => letter == '\n'), doings.Count(letter => letter == '\n')));
            world.Step(60000);
            Expect.That(world.TakeEvents(Lane.Background).ToArray().Any(each => each.Kind == EventKind.Doing), "a diary");
        }

        public static void ALargeTownFillsTheViewAndCanBeLed()
        {
            var world = new World(Town.FromFiles(default, TownFile.BuiltIn("birka")));
            world.Skip(600000);
            world.Run(600000);
            world.Observe("camera", default, 2000);
            world.SendForShip("frisian_cog");
            PersonId praised = world.Ask(reader => reader.PeopleNear(default, 2000)[0]);
            world.AddStanding("guard", praised, "gift", 50);
            world.PayTreasury(-1e8);
            Expect.Equal(1, world.Run(1000).Split('\n').Count(line => line.Contains("CommandFailed")));
            View view = world.CopyView();
            Expect.That(view.BodyCount > 256 && view.Bodies.Length == view.BodyCount,
                $"the array to grow, for {view.BodyCount}");
            Expect.Equal(3, world.CopyView(new Body[3]).Bodies.Length);
            using Reader reader = world.Read();
            Expect.That(reader.Standing("guard", praised) > 0, "the guard's esteem");
            PersonId staying = reader.PeopleNear(default, 2000).ToArray()
                .First(person => reader.Where(person) is { IsIndoors: true, Place: >= 0 });
            Expect.That(reader.PeopleAt(reader.Where(staying)!.Value.Place).ToArray().Contains(staying), "them there");
        }

        public static void AHandedOverBodyIsOnlyAdvised()
        {
            World world = Scene.Watched();
            world.HandOver("bo");
            world.SetManners("bo", Manners.None);
            world.GiveOrder("bo", Order.Go(Scene.Crossing));
            world.Run(2000);
            Body bo = world.BodyOf("bo");
            Expect.That(bo.Is(BodyStates.HandedOver) && bo.SuggestedVelocity.X > 0, "advice to go east");
            Expect.Near(14, bo.At.X, 0.01);
        }

        public static void QuestionsAreAnswered()
        {
            World world = Scene.Watched();
            world.Run(200);
            PersonId baker = world.IdOf("baker");
            using Reader reader = world.Read();
            Expect.That(reader.TryFindRoute(Scene.Road, Scene.Crossing, out Route route), "a route");
            Expect.Near(20, route.Length, 0.5);
            Expect.Near(30, route.Points[^1].At.X, 0.01);
            Expect.Equal(baker, reader.PeopleNamed("ada", 5).ToArray().Single());
            Expect.Equal(Detail.Embodied, reader.Where(reader.FindPerson("ann")!.Value)!.Value.Detail);
            Expect.Contains(reader.IdentifyJson(baker), "Ada the baker");
            Expect.Contains(reader.ExplainJson(baker), "\"doing\"");
            Expect.Contains(reader.MapJson(), "\"ground_colour\"");
            Expect.Contains(reader.LedgerJson(), "\"accounts\"");
            Expect.Contains(reader.StatisticsJson(), "\"lanes\"");
            Expect.Contains(reader.SessionJson(), "alone");
            Expect.That(!reader.TryGetDivergence(out _, out _), "no divergence");
            var shapes = new Shape[2];
            Expect.That(Library.OverlayNames().Contains("walk_mesh"), "the overlay");
            Expect.That(reader.Draw("walk_mesh", Scene.Road, 50, shapes) > 2 && shapes[1].Colour != 0, "shapes");
        }

        public static void TextIsUtf8BothWays()
        {
            World world = Scene.Watched();
            string message = "på väg 🐑 " + new string('x', 600);
            world.Log(message, slot: 3);
            world.Step(200);
            TownEvent log = world.TakeEvents(Lane.Background).ToArray().Single(each => each.LogSlot == 3);
            Expect.That(log.Text.Is(message) && !log.Text.Is(message.Replace('x', 'y')) && !log.Text.Is(""),
                "an exact match");
            var keys = new KeyCache();
            Expect.Equal(message, keys.Get(log.Text));
            Expect.That(ReferenceEquals(keys.Get(log.Text), keys.Get(log.Text)), "one string");
        }

        public static void APausedWorldTicksWhenAsked()
        {
            World world = Scene.Watched(new WorldOptions { Modes = WorldModes.Threaded });
            world.SetSpeed(0);
            world.SetProfiling(true);
            Expect.Refused(Status.BadArgument, "share_of_core", () => world.SetBudget(2));
            Expect.Eventually(() => world.CopyView().Is(ViewStates.Paused), "a pause");
            long before = world.CopyView().TimeMilliseconds;
            world.RequestTick();
            Expect.Eventually(() => world.CopyView().TimeMilliseconds > before, "a tick");
            Expect.Contains(world.Ask(reader => reader.TraceJson()), "thorp simulation");
        }

        public static void SwitchesPlotsAndObservers()
        {
            World world = Scene.Watched();
            world.Run(200);
            string before = world.Ask(reader => reader.DumpJson());
            world.SetSystem("needs", false, "baker");
            world.Run(0);
            Expect.That(world.Ask(reader => reader.DumpJson()) != before, "the switch to be in the state");
            world.Build("nowhere");
            world.RemoveObserver("camera");
            string events = world.Run(10000);
            Expect.Contains(events, "CommandFailed");
            Expect.Contains(events, "Hidden ann");
        }

        public static void MutedEventsDoNotCome()
        {
            string events = Scene.Watched(new WorldOptions { MutedEvents = { EventKind.Shown } }).Run(200);
            Expect.That(events.Contains("PersonAdded") && !events.Contains("Shown"),
                $"no body to be announced in: {events}");
        }
    }
}
