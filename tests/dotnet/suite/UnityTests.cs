using System;
using System.Linq;
using UnityEngine;
using static CrowdSim.Tests.Scene;

namespace CrowdSim.Tests
{
    /// <summary>The package against stand-ins for Unity, which show our own logic and no more.</summary>
    internal static class UnityTests
    {
        public static void UpIsUpAndNorthIsForward()
        {
            var space = new CrowdSpace(Origin);
            Expect.Equal(space.ToCrowd(Origin + new Vector3(1, 2, 3)), new Vec3(1, 3, 2));
            Expect.Equal(space.ToUnity(new Vec3(1, 3, 2)), Origin + new Vector3(1, 2, 3));
            Expect.Equal(space.ToGround(Origin + new Vector3(1, 2, 3)), new Vec2(1, 3));
        }

        public static void ABodyFacesTheWayThatItsHeadingWalks()
        {
            for (float heading = -3; heading < 3.1f; heading += 0.25f)
            {
                Vector3 forward = CrowdSpace.RotationOf(heading) * new Vector3(0, 0, 1);
                Vector3 walking = CrowdSpace.VelocityToUnity(new Vec2(MathF.Cos(heading), MathF.Sin(heading)));
                Expect.Near(Vector3.Distance(forward, walking), 0);
                Expect.Near(CrowdSpace.HeadingOf(forward), heading);
            }
        }

        public static void TheSamplePlaysTheMarketWithoutGarbage()
        {
            new GameObject("Market").AddComponent<Samples.MarketScene>();
            Editor.Play(0);
            CrowdWorld world = UnityEngine.Object.FindAnyObjectByType<CrowdWorld>();
            int hits = 0, changes = 0;
            world.WeaponHit += _ => hits++;
            world.EmotionChanged += _ => changes++;
            Editor.Play(29);
            Expect.Equal(hits, 0);
            Editor.Play(6);
            Expect.Equal(Expect.BytesAllocatedBy(() => Editor.Play(10)), 0);
            Expect.That(hits > 0 && changes > 0 && Editor.Rays > 0, "the gas was seen and felt");
            Expect.Equal((world.Agents.Length, Editor.Drawn.Count), (59, 59));
            CrowdAgent[] police = world.Agents.ToArray().Where(agent => agent.Role == Role.Officer).ToArray();
            Expect.Near(police.Max(officer => officer.Position.Y) - police.Min(officer => officer.Position.Y), 14, 1);
            Expect.Equal(string.Join("\n", Editor.Console), "");
            Editor.Send("OnDrawGizmos");
            Expect.That(Editor.GizmoPoints.Any(point => Vector3.Distance(point, new Vector3(-12, 3, 24)) < 0.01f), "a corner is drawn");
        }

        public static void ACollidersLayerDecidesWhetherItSheltersFromAWeapon()
        {
            foreach ((int layer, float height, bool isHit) in new[] { (0, 3f, false), (2, 3f, true), (0, 1f, true) })
            {
                Editor.NewScene();
                CrowdWorld world = Add<CrowdWorld>(0, 0);
                GameObject wall = GameObject.CreatePrimitive(PrimitiveType.Cube);
                wall.layer = layer;
                wall.transform.position = Origin + new Vector3(0, height / 2, 3);
                wall.transform.localScale = new Vector3(30, height, 1);
                Spawner(0, 6, Role.Demonstrator, 3);
                CrowdWeapon gas = Add<CrowdWeapon>(0, 0);
                int hits = 0;
                world.WeaponHit += hit => hits += hit.Nlw == gas.Id ? 1 : 0;
                Editor.Play(2);
                Expect.Equal(hits > 0, isHit);
            }
        }

        public static void PeopleKeepToTheNavMeshAndCrossFromTileToTile()
        {
            // An L, whose short arm meets only a part of the long one's side.
            Editor.Tiles.Add((Origin + new Vector3(-12, 1, -2), Origin + new Vector3(12, 1, 2)));
            Editor.Tiles.Add((Origin + new Vector3(9, 1, 2), Origin + new Vector3(12, 1, 20)));
            Vector3 corner = Origin + new Vector3(10, 1, 1);
            Editor.PathCorners = (from, to) => from.x < corner.x - 1 ? new[] { corner } : Array.Empty<Vector3>();
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            world.useNavMesh = true;
            CrowdSpawner walkers = Spawner(-6, 0, Role.Walker, 30);
            walkers.size = new Vector2(10, 5);
            walkers.goal = Add<CrowdPuppets>(10.5f, 16).transform;
            walkers.goal.position += Vector3.up;
            for (int tick = 0; tick < 1200; tick++)
            {
                Editor.Play(0.05f);
                foreach (CrowdAgent agent in world.Agents)
                    Expect.That(UnityEngine.AI.NavMesh.SamplePosition(world.Space.ToUnity(agent.Position), out _, 0.1f, -1), $"{agent.Position} is on the mesh at tick {tick}");
            }
            Expect.That(world.Agents.ToArray().All(agent => agent.Position.Y > 8), "all are up the short arm");
        }

        public static void AReloadFreesTheWorldAndEveryMemberComesBack()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            Spawner(0, 0, Role.Demonstrator, 10);
            CrowdWeapon gas = Add<CrowdWeapon>(50, 0);
            Add<CrowdObstacle>(20, 0);
            Editor.Play(1);
            World old = world.Simulation;
            Editor.BeginReload();
            Expect.That(old.Handle.IsClosed && gas.Id == 0, "the native world has gone");
            Expect.Equal(Editor.NativeArrays, 0);
            foreach (bool isEnabled in new[] { false, true })
            {
                foreach (MonoBehaviour each in Editor.Behaviours.Reverse())
                    each.enabled = isEnabled;
            }
            Editor.Play(1);
            Expect.That(world.Agents.Length == 10 && gas.Id != 0, "the members are back");
        }

        public static void PuppetsAndInstancesFollowACrowdThatGrowsAndShrinks()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            world.usePhysics = false;
            CrowdPuppets puppets = Add<CrowdPuppets>(0, 0);
            puppets.prefab = new GameObject("Person");
            Add<CrowdRenderer>(0, 0);
            CrowdSpawner many = Spawner(40, 0, Role.Walker, 1200), few = Spawner(0, 0, Role.Walker, 2);
            many.size = new Vector2(50, 50);
            CrowdPlayer player = Add<CrowdPlayer>(-10, 0);
            Editor.Play(0.1f);
            Expect.Equal((world.Agents.Length, Editor.Drawn.Count), (1203, 1202));
            Expect.That(puppets.TryGetPuppet(many.Ids[0], out Transform first), "there is a puppet");
            Expect.Near(Vector3.Distance(first.position, world.Space.ToUnity(world.Agents[0].Position)), 0);
            many.enabled = false;
            player.transform.position += new Vector3(0, 0, 1);
            Editor.Play(0.2f);
            Expect.That(!first.gameObject.activeSelf && puppets.TryGetPuppet(few.Ids[1], out _), "only the few are left");
            Expect.Equal(world.Simulation.Get<Vec3>(player.Id, Field.Position), new Vec3(-10, 1));
            Expect.Equal(Expect.BytesAllocatedBy(() => Editor.Play(1)), 0);
        }

        public static void CiviliansRaiseTheirHandsToThePlayerAndFallToAnExplosion()
        {
            CrowdWorld world = Add<CrowdWorld>(100, 50);
            Spawner(100, 50, Role.Civilian, 1).size = new Vector2(1, 1);
            CrowdPlayer player = Add<CrowdPlayer>(102, 50);
            (player.unit, player.weaponDrawn) = (Unit.Soldier, true);
            Editor.Play(1);
            Expect.Equal(world.Agents[0].Cue, Cue.HandsUp);
            world.ReportIncident(IncidentKind.Explosion, Origin + new Vector3(100, 0, 50), Magnitude.Large, 30);
            Editor.Play(0.1f);
            Expect.That(world.Agents[0].Health != Health.Healthy, "the blast reached them");
        }

        public static void AScreamFrightensThoseNearIt()
        {
            CrowdWorld world = Add<CrowdWorld>(100, 50);
            Spawner(100, 50, Role.Civilian, 1).size = new Vector2(1, 1);
            Editor.Play(0.2f);
            world.RaiseStimulus("scream", Origin + new Vector3(102, 0, 50));
            Editor.Play(2);
            Expect.Equal(world.Agents[0].Emotion, Emotion.Panic);
        }

        public static void AHardPushKnocksSomeoneDownAlongIt()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            Spawner(0, 0, Role.Walker, 1);
            Editor.Play(0.2f);
            Vec3 before = world.Agents[0].Position;
            world.Push(world.Agents[0].Id, new Vector3(0, 0, 400));
            Editor.Play(1.5f);
            Expect.Equal(world.Agents[0].Posture, Posture.Fallen);
            Expect.That(world.Agents[0].Position.Y > before.Y + 1, "they were thrown along z");
        }

        public static void ADoorAndAGoalCanChangeDuringPlay()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            CrowdSpawner walker = Spawner(0, 0, Role.Walker, 1);
            CrowdObstacle door = Add<CrowdObstacle>(5, 0);
            (door.size, door.isDoor) = (new Vector2(200, 1), true);
            door.transform.rotation = Quaternion.Euler(0, 90, 0);
            Editor.Play(1);
            walker.goal = Add<CrowdPuppets>(10, 0).transform;
            Editor.Play(10);
            Expect.That(world.Agents[0].Position.X < 5, "the door is in the way");
            door.isOpen = true;
            Editor.Play(25);
            Expect.Near(world.Agents[0].Position.X, 10, 1);
        }

        public static void ABuiltGameDrawsTheCrowdWhateverItsMaterial()
        {
            foreach ((bool isOwn, bool isTicked, bool canInstance, int calls) in new[]
                { (false, false, true, 1), (true, true, true, 1), (true, false, true, 20), (false, false, false, 20) })
            {
                Editor.NewScene();
                var own = new Material(new Shader()) { enableInstancing = isTicked };
                Editor.Build(typeof(CrowdWorld).Assembly, own);
                SystemInfo.supportsInstancing = canInstance;
                Add<CrowdWorld>(0, 0);
                Add<CrowdRenderer>(0, 0).material = isOwn ? own : null;
                Spawner(0, 0, Role.Walker, 20).size = new Vector2(9, 9);
                Editor.Play(0.1f);
                Expect.Equal((Editor.Drawn.Count, Editor.DrawCalls), (20, calls));
                Expect.Equal(Editor.Console.Any(line => line.Contains("Enable GPU Instancing")), isOwn && !isTicked);
            }
        }

        public static void AWorldWithABadSettingSaysWhyAndStartsOnceItIsPutRight()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            Spawner(0, 0, Role.Walker, 3);
            foreach ((string scenario, string model, string words) in new[] { ("market-teargas", "{}", "market-teargas"), ("", "{\"wak\": 1}", "wak") })
            {
                world.enabled = false;
                (world.scenario, world.model) = (scenario, new TextAsset(model));
                world.enabled = true;
                Editor.Play(0.1f);
                Expect.That(!world.enabled && Editor.Console.Single().Contains(words), $"the console says {words}");
                Editor.Console.Clear();
            }
            world.model = null;
            world.enabled = true;
            Editor.Play(0.1f);
            Expect.Equal(world.Agents.Length, 3);
        }

        public static void AScenarioThatIsSetTooLateIsNotPassedOverInSilence()
        {
            Add<CrowdWorld>(0, 0).scenario = "market-tear-gas";
            Editor.Play(0.1f);
            Expect.That(Editor.Console.Single().Contains("enable"), "the console says what to do");
        }

        public static void AScenariosWarningsReachTheConsoleAndItsSourcesGetRoom()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            foreach (string text in new[] { Scenarios.WithALineInItsMap, Scenarios.WithALongQueue })
            {
                world.enabled = false;
                (world.scenarioFile, world.maxAgents) = (new TextAsset(text), 1);
                world.enabled = true;
                Editor.Play(5);
            }
            Expect.That(Editor.Console.Single().Contains("line"), "the console has the warning");
            Expect.That(world.Agents.Length > 10 && world.Simulation.Info.MaxAgents < 5000, "there is room for those present");
        }

        public static void EveryEventOfAFrameIsRaisedHoweverMany()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            NlwDef gas = world.Simulation.NlwPreset("tear_gas");
            int heard = 0;
            world.Happened += _ => heard++;
            for (int i = 0; i < 40000; i++)
            {
                ulong id = world.Simulation.DeployNlw(gas);
                world.Simulation.Step(0.05);
                world.Simulation.StopNlw(id);
            }
            Editor.Play(0);
            Expect.Equal(heard, 80000);
        }

        public static void ABadSettingOrHandlerIsReportedAndTheRestGoesOn()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            CrowdWeapon typo = Add<CrowdWeapon>(0, 0);
            typo.preset = "teargas";
            Spawner(0, 0, Role.Demonstrator, 4).tree = "none such";
            Add<CrowdObstacle>(30, 0).size = default;
            Spawner(0, 0, Role.Demonstrator, 5);
            Add<CrowdWeapon>(0, 0);
            int hits = 0;
            world.Happened += _ => throw new FormatException("my bug");
            world.WeaponHit += _ => hits++;
            Editor.Play(2);
            foreach (string words in new[] { "teargas", "none such", "CrowdObstacle: ", "my bug" })
                Expect.That(Editor.Console.Any(line => line.Contains(words)), $"the console says {words}");
            Expect.Equal((typo.enabled, world.Agents.Length, hits), (false, 5, 5));
        }
    }
}
