using System;
using System.Collections.Generic;
using System.Linq;

namespace CrowdSim.Tests
{
    internal static class WorldTests
    {
        public static void SomeoneFleesTearGas()
        {
            using var world = new World();
            AgentDef person = AgentDef.Default;
            (person.Role, person.Position) = (Role.Demonstrator, new Vec3(3, 0));
            ulong id = world.Spawn(person);
            ulong gas = world.DeployNlw(world.NlwPreset("tear_gas"));
            world.Step(15);
            Vec3 at = world.Get<Vec3>(id, Field.Position);
            Expect.That(MathF.Sqrt(at.X * at.X + at.Y * at.Y) > world.GetNlw(gas).Radius, "they left the cloud");
            Expect.Equal(world.ListNlws(new ulong[4]), 1);
            Expect.That(world.GetOutcome(world.Lookup(Names.Outcome, "exposed")) > 0, "they were exposed");
            world.Explain(id, out string branch);
            Expect.That(branch.Length > 0, "a branch ran");
            Expect.That(world.StopNlw(gas) && !world.StopNlw(gas), "a weapon stops once");
            Expect.That(world.Remove(id) && !world.Remove(id), "an agent leaves once");
        }

        public static void AScreamFrightensAndTheSentenceSaysSo()
        {
            using var world = new World();
            AgentDef person = AgentDef.Default;
            (person.Role, person.Position) = (Role.Demonstrator, new Vec3(3, 0));
            ulong id = world.Spawn(person);
            StimulusDef scream = StimulusDef.Default;
            scream.Stimulus = world.Lookup(Names.Stimulus, "scream");
            world.RaiseStimulus(scream);
            world.Step(2);
            Expect.That(world.Describe(id).Contains("because someone screamed"), world.Describe(id));
        }

        public static void ASeekerTellsAnotherOfBait()
        {
            WorldDef def = WorldDef.Default;
            def.MaxSignals = 8;
            using var world = new World(def);
            AgentDef seeker = AgentDef.Default;
            (seeker.Role, seeker.SoundSkill) = (Role.Seeker, 1);
            ulong scout = world.Spawn(seeker);
            (seeker.Position, seeker.SoundSkill) = (new Vec3(5, 0, 0), 0);
            ulong deaf = world.Spawn(seeker);
            world.FormBonds();
            world.SetBond(scout, default);
            SignalDef bait = SignalDef.Default;
            (bait.Position, bait.Lifetime) = (new Vec3(0, 30, 0), 60);
            world.EmitSignal(bait);
            world.Step(3);
            var links = new Link[4];
            Expect.Equal((world.ListLinks(links), links[0].Sender, world.ListSignals(default)), (1, scout, 1));
            Expect.Near(world.Get<Vec3>(deaf, Field.Task).Y, 30, 0.01f);
        }

        public static void AnActorLooksAtThePlayer()
        {
            WorldDef def = WorldDef.Default;
            def.HasActors = 1;
            using var world = new World(def);
            AgentDef actor = AgentDef.Default, player = AgentDef.Default;
            (actor.Role, actor.Gesture, actor.Looks, actor.Proximity) = (Role.Actor, Gesture.Point, 1, Proximity.Social);
            var ids = new ulong[1];
            world.SpawnCast(new[] { new Vec3(0, 0, 0), new Vec3(2, 0, 0) }, new[] { actor }, ids);
            (player.Role, player.Player, player.Position) = (Role.External, 1, new Vec3(1, 0, 0));
            ulong id = world.Spawn(player);
            world.Step(1);
            Expect.Equal(world.Get<ulong>(ids[0], Field.Gaze), id);
        }

        public static void ASquadGuardsAGateAndIsStoned()
        {
            WorldDef def = WorldDef.Default;
            def.MaxSquads = 1;
            // Someone alone is not willing, so here the angry throw steadily.
            string model = "{\"trees\": {\"vent\": {\"subtree\": \"throw_or_shout\"}}}";
            using var world = new World(def, model) { Wind = new Vec2(1, 2) };
            var gate = new Segment { From = new Vec2(10, -1), To = new Vec2(10, 1) };
            SquadDef guard = SquadDef.Default;
            (guard.Task, guard.Compound) = (SquadTask.Guard, world.AddCompound(world.AddArea(new Vec2(0, 0), 10), new[] { gate }));
            AgentDef officer = AgentDef.Default, person = AgentDef.Default;
            (officer.Role, officer.Squad) = (Role.Officer, world.AddSquad(guard));
            (person.Role, person.Position, person.Hostility, person.Arousal) = (Role.Demonstrator, new Vec3(20, 0, 0), 0.5f, 100);
            ulong id = world.Spawn(officer);
            world.Spawn(person);
            var missiles = new Missile[4];
            while (world.ListMissiles(missiles) == 0 && world.Info.Time < 60)
                world.Step(0.1);
            Expect.That(missiles[0].TimeLeft > 0, "a stone is in the air");
            world.CommandSquad(officer.Squad, SquadDef.Default, "heavy_handed");
            world.Step(10);
            Expect.Equal((world.GetSquad(officer.Squad, out string rung).Officers, rung, world.Wind.Y), (1u, "show_of_force", 2f));
            Expect.Near(world.Get<Vec3>(id, Field.Position).X, 10, 0.3f);
            world.RemoveSquad(officer.Squad);
            world.RemoveCompound(guard.Compound);
        }

        public static void ACrowdHasRivalsAndHeedsASpokenOrder()
        {
            using World world = World.Load("derby");
            var rivals = new uint[2];
            Expect.Equal((world.ListRivals(1, rivals), rivals[0]), (1, 2u));
            world.SetRivals(1, default);
            Expect.Equal(world.ListRivals(1, rivals), 0);
            AnnouncementDef words = AnnouncementDef.Default;
            (words.Say, words.Position) = (Say.Leave, new Vec3(-100, 0, 0));
            int before = world.Count();
            world.Announce(words);
            world.Step(20);
            Expect.That(world.Count() < before - 10, "some have left");
        }

        public static void CiviliansTakeOrdersKeepOutOfZonesAndAreHarmed()
        {
            WorldDef def = WorldDef.Default;
            def.MaxIncidents = 4;
            using var world = new World(def) { Atmosphere = Atmosphere.Peacetime };
            AgentDef person = AgentDef.Default;
            person.Role = Role.Civilian;
            ulong id = world.Spawn(person);
            RoadDef road = RoadDef.Default;
            (road.From, road.To) = (new Vec2(0, 50), new Vec2(90, 50));
            world.SetRoads(new[] { road });
            ZoneDef zone = ZoneDef.Default;
            OrderDef order = OrderDef.Default;
            zone.Area = order.Area = world.AddArea(new Vec2(20, 0), 3);
            uint shut = world.AddZone(zone);
            world.GiveOrder(order, Selection.Of(new[] { id }));
            world.Step(30);
            Expect.Equal(world.Get<byte>(id, Field.StandingOrder), (byte)OrderKind.GoTo);
            world.RemoveZone(shut);
            world.Step(70);
            Expect.Near(world.Get<Vec3>(id, Field.Position).X, 20, 3.5f);
            Expect.That(world.ReportCollision(id, 30) && !world.ReportHit(99, Magnitude.Small), "only those there are struck");
            Expect.Equal((world.Get<byte>(id, Field.Health), world.Atmosphere), ((byte)Health.Dead, Atmosphere.Peacetime));
        }

        public static void RefusalsSayWhyAndChangeNothing()
        {
            Expect.Throws<CrowdException>(() => World.Load("märkt.json"), "märkt.json");
            Expect.Throws<CrowdException>(() => World.Parse("{\n\"crowdsim\": ", "mine"), "mine:2");
            Expect.Throws<CrowdException>(() => World.Load("market-beam", null, null, "sed=3"), "sed");
            Expect.Throws<ArgumentException>(() => World.Load("market-beam\0x"), "zero");
            using World world = World.Load("market-tear-gas");
            ulong before = world.StateHash;
            Expect.Throws<CrowdException>(() => world.Step(double.NaN));
            Expect.Throws<CrowdException>(() => world.Get<float>(1, Field.Position), "position");
            Expect.Throws<ArgumentException>(() => world.Get<double>(1, Field.Risk), "Double");
            Expect.Throws<ArgumentException>(() => world.Query(new Vec3[99].AsSpan()), "[AgentField]");
            Expect.Throws<ArgumentException>(() => world.Spawn(new AgentDef[2]), "Default");
            Expect.Throws<ArgumentException>(() => world.Spawn(new[] { AgentDef.Default, AgentDef.Default }, new ulong[1]), "room");
            Expect.Equal(Expect.Throws<CrowdException>(() => world.Query(new Person[3].AsSpan())).Status, Status.ErrorFull);
            Expect.Equal(Expect.Throws<CrowdException>(() => world.Query(Span<Person>.Empty)).Status, Status.ErrorFull);
            Expect.Throws<CrowdException>(() => world.Restore(new byte[100]));
            Expect.Equal(world.StateHash, before);
        }

        public static void SelectionsPickByRoleAndIdAndNoIdsAreNobody()
        {
            using World world = World.Load("market-tear-gas", null, null, "crowds.0.count=5");
            var rows = new Person[100];
            int everyone = world.Query(rows.AsSpan());
            Expect.Equal(world.Count(), everyone);
            Expect.Equal(world.Count(Selection.Of(Role.Officer)), rows.Count(row => row.Role == Role.Officer));
            Expect.Equal(world.Count(Selection.Of(Array.Empty<ulong>())), 0);
            world.Write<float>(Field.Risk, new[] { 7f, 9f }, Selection.Of(new ulong[] { 3, 1 }));
            Expect.Equal((world.Get<float>(3, Field.Risk), world.Get<float>(1, Field.Risk)), (7, 9));
        }

        public static void ASnapshotRunsOnInAnotherWorld()
        {
            using World world = World.Load("market-beam"), other = new World();
            world.Step(10);
            other.Restore(world.Save());
            world.Step(25);
            other.Step(25);
            Expect.Equal(other.StateHash, world.StateHash);
        }

        public static void ASourceSendsPeopleThroughADoorToAnExit()
        {
            using var world = new World();
            world.SetWalkable(world.AddArea("POLYGON ((0 0, 20 0, 20 4, 0 4, 0 0))"));
            ObstacleDef door = ObstacleDef.Default;
            door.Area = world.AddArea(new[] { new Vec2(9, -1), new Vec2(10, -1), new Vec2(10, 5), new Vec2(9, 5) });
            door.IsDoor = 1;
            var doors = new uint[1];
            world.AddObstacles(new[] { door }, doors);
            AgentDef walker = AgentDef.Default;
            walker.Itinerary = world.AddItinerary(ItineraryDef.Default, default, new[] { world.AddArea(new Vec2(18, 2), 1.5f) });
            SourceDef source = SourceDef.Default;
            (source.Area, source.Count) = (world.AddArea(new Vec2(2, 2), 1), 3);
            world.AddSource(source, new[] { walker });
            world.Step(30);
            Expect.Equal((world.Info.Agents, world.Info.Exited), (3u, 0ul));
            world.SetDoor(doors[0], isOpen: true);
            world.Step(40);
            Expect.Equal(world.Info.Exited, 3ul);
        }

        public static void WhatAScenarioBuiltCanBeReadBack()
        {
            using World town = World.Load("town-day"), compound = World.Load("compound-restrained");
            var ids = new uint[256];
            Expect.Equal(town.ListObstacles(ids), town.ListObstacles(default));
            Vec2[] corners = town.GetArea(town.GetObstacle(ids[0]).Area, out Ring[] rings);
            Expect.Equal(rings.Sum(ring => (int)ring.PointCount), corners.Length);
            Expect.That(corners.Length >= 3 && town.GetRoad(town.RoadCount - 1).Width >= 5, "it has houses and roads");
            town.SetWalkable(0);
            Expect.Equal(town.GetWalkable(), 0u);
            ZoneDef zone = ZoneDef.Default;
            (zone.Kind, zone.Radius) = (ZoneKind.WeakCuriosity, 9);
            uint added = town.AddZone(zone);
            Expect.Equal((ids[town.ListZones(ids) - 1], town.GetZone(added).Radius), (added, 9));

            Expect.Equal(compound.ListCompounds(ids), 1);
            Expect.Equal(compound.GetCompound(ids[0], out Segment[] gates).GateCount, (uint)gates.Length);
            Expect.That(compound.ListSquads(default) > 0 && compound.Title.Length > 0, "it has squads and a name");
            WorldDef withSquads = WorldDef.Default;
            withSquads.MaxSquads = 1;
            using var twin = new World(withSquads, compound.GetModel());
            Expect.Equal(twin.GetModel(), compound.GetModel());
        }

        public static void ASourceKeepsToItsSchedule()
        {
            using var world = new World();
            SourceDef source = SourceDef.Default;
            (source.Area, source.Period) = (world.AddArea(new Vec2(0, 0), 20), 20);
            world.AddSource(source, new[] { AgentDef.Default }, new[] { 0f, 2f });
            world.Step(9);
            Expect.That(world.Count() <= 1, "the first half is quiet");
            world.Step(11);
            Expect.Near(world.Count(), 20, 1);
        }

        public static void EveryEventComesOnceAndInOrderHoweverSmallTheQueue()
        {
            List<CrowdEvent> Heard(uint room, int batch)
            {
                WorldDef def = WorldDef.Default;
                (def.MaxEvents, def.EventMask, def.Threads) = (room, Constants.EventsAll, 2);
                using World world = World.Load("market-tear-gas", def);
                var heard = new List<CrowdEvent>();
                var events = new CrowdEvent[batch];
                for (int count = 1; world.Info.Time < 40 || count > 0; heard.AddRange(events.Take(count)))
                {
                    world.Step(world.Info.Time < 40 ? 4 : 0);
                    count = world.PollEvents(events);
                }
                Expect.Equal(world.Info.EventsDropped, 0ul);
                return heard;
            }
            List<CrowdEvent> all = Heard(1 << 16, 1 << 16);
            Expect.That(all.Count > 100, "much happened");
            foreach ((uint room, int batch) in new[] { (1u, 1), (7u, 5), (16u, 64) })
                Expect.That(Heard(room, batch).SequenceEqual(all), $"a queue of {room} loses nothing");
        }

        public static void RestoringForgetsEventsThatOverflowed()
        {
            WorldDef def = WorldDef.Default;
            (def.MaxEvents, def.EventMask) = (1, Constants.EventsAll);
            using World world = World.Load("market-tear-gas", def);
            byte[] start = world.Save();
            world.Step(40);
            world.Restore(start);
            Expect.Equal(world.PollEvents(new CrowdEvent[4]), 0);
        }

        public static void WarningsAreListedAndLoggedOnce()
        {
            using World world = World.Parse(Scenarios.WithALineInItsMap);
            var heard = new List<string>();
            world.Log = heard.Add;
            world.Log += _ => { };
            Expect.That(world.Warnings.Count == 1 && heard.SequenceEqual(world.Warnings), "the log heard the one warning");
        }

        public static void AScenarioKnowsItsFileAndItsPlaceOnTheGlobe()
        {
            string path = System.IO.Path.GetTempFileName();
            System.IO.File.WriteAllText(path, @"{""crowdsim"": 1, ""geo_origin"": [25, 60], ""crowds"": []}");
            using World world = World.Load(path);
            System.IO.File.Delete(path);
            Expect.Equal((world.Files.Single(), world.Info.Longitude, world.Info.Latitude), (path, 25.0, 60.0));
            // On WGS 84, a degree of latitude is 111,412 m here.
            Vec2 north = world.FromLonLat(25, 60.0001);
            Expect.Near(north.Y, 11.14f, 0.02f);
            AgentDef def = AgentDef.Default;
            (def.Position, def.Goal) = (new Vec3(0, 0, 7), Vec3.OnGround(north));
            ulong id = world.Spawn(def);
            world.Step(20);
            Expect.Equal(((Travel)world.Get<byte>(id, Field.Travel), world.Get<Vec3>(id, Field.Position).Z), (Travel.Arrived, 7f));
        }

        public static void AWorldThatMakesRoomRunsTheSameInLessMemory()
        {
            WorldDef def = WorldDef.Default;
            (def.MakesRoom, def.MaxAgents) = (1, 1);
            using World lean = World.Parse(Scenarios.WithALongQueue, def: def), whole = World.Parse(Scenarios.WithALongQueue);
            for (int second = 0; second < 20; second++)
            {
                lean.Step(1);
                whole.Step(1);
            }
            Expect.Equal(lean.StateHash, whole.StateHash);
            Expect.That(lean.Info.Waiting > 0 && lean.Info.MaxAgents < whole.Info.MaxAgents / 10, "the queue takes no room");
        }
    }
}
