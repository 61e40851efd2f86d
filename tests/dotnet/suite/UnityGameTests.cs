using System;
using System.Linq;
using UnityEngine;
using static CrowdSim.Tests.Scene;

namespace CrowdSim.Tests
{
    /// <summary>Viewers, populations, places and the player, against stand-ins for Unity.</summary>
    internal static class UnityGameTests
    {
        public static void APopulationGoesWithItsViewerAndLeavesWithItsComponent()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            CrowdViewer camera = Add<CrowdViewer>(0, 0);
            CrowdPopulation town = Add<CrowdPopulation>(0, 0);
            (town.count, town.around) = (60, 50);
            Editor.Play(1);
            Expect.Equal(world.Agents.Length, 60);
            Expect.That(world.Agents.ToArray().Any(agent => agent.Detail == Detail.Reduced), "the far have less detail");
            camera.transform.position = At(180, 0, 0);
            Editor.Play(15);
            Expect.Equal(world.Agents.ToArray().Count(agent => agent.Position.X > 110), 60);
            town.enabled = false;
            Editor.Play(1);
            Expect.Equal((world.Agents.Length, string.Join("\n", Editor.Console)), (0, ""));
        }

        public static void AShoveIsAnsweredAndTheAnimatorPlaysTheAnswer()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            CrowdPlayer player = Add<CrowdPlayer>(0, -4);
            CrowdSpawner person = Spawner(0, 0, Role.Walker, 1);
            CrowdPuppets puppets = Add<CrowdPuppets>(0, 0);
            puppets.prefab = Add<Animator>(0, 0).gameObject;
            puppets.gameObject.AddComponent<Samples.CrowdAnimator>();
            Editor.Play(0.5f);
            Expect.That(player.Shove(person.Ids[0]), "they are there");
            Editor.Play(2);
            puppets.TryGetPuppet(person.Ids[0], out Transform puppet);
            (int state, float time, float weight) = puppet.GetComponent<Animator>().Gesture;
            Expect.Equal((state, weight), (Animator.StringToHash("protest"), 1f));
            Expect.That(time > 0 && time < 1, "it is part of the way through");
            Expect.Equal(world.Simulation.Listen(Voice.Shout).People, 1u);
        }

        public static void PeopleUseAPlaceAndTheirRoutesAreDrawn()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            CrowdPlace bench = Add<CrowdPlace>(8, 0);
            Spawner(0, 0, Role.Civilian, 6);
            Add<CrowdGizmos>(0, 0);
            Editor.Play(0.1f);
            world.model = new TextAsset("{\"trees\": {\"pastime\": {\"do\": \"use\"}}}");
            world.ApplyModel();
            Editor.Play(1);
            Editor.Send("OnDrawGizmos");
            Expect.That(Editor.GizmoPoints.Count(point => Vector3.Distance(point, At(8, 0, 0)) < 0.01f) > 3, "routes lead to it");
            Editor.Play(12);
            Expect.Equal((world.Simulation.GetPlace(bench.Id).Users, world.Simulation.ListPlaces(default)), (3u, 1));
        }

        public static void PeopleMoveWithAShiftedScene()
        {
            CrowdWorld world = Add<CrowdWorld>(0, 0);
            Spawner(0, 0, Role.Walker, 1);
            Editor.Play(1);
            Vector3 before = world.Space.ToUnity(world.Agents[0].Position), by = new Vector3(-500, 0, 250);
            world.SceneShifted(by);
            Editor.Play(0.1f);
            Expect.Near(Vector3.Distance(world.Space.ToUnity(world.Agents[0].Position), before + by), 0, 0.01f);
            Expect.Equal(world.Simulation.ListViewers(Span<ViewerDef>.Empty), 0);
        }
    }
}
