using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace CrowdSim
{
    /// <summary>Runs a crowd while it is enabled. Its position is then the crowd's origin.</summary>
    [AddComponentMenu("Crowd/Crowd World"), DisallowMultipleComponent, DefaultExecutionOrder(-100)]
    public sealed class CrowdWorld : MonoBehaviour
    {
        [Tooltip("A built-in scenario to start from, such as market-tear-gas. Empty for none.")]
        public string scenario = "";

        [Tooltip("A scenario's JSON, in place of a built-in one.")]
        public TextAsset scenarioFile;

        [Tooltip("JSON that overrides parts of the model.")]
        public TextAsset model;

        [Tooltip("A scenario brings its own.")]
        [Min(0)] public int seed = 1;

        [Tooltip("Room at the start. Spawners and sources add to it as they need.")]
        [Min(1)] public int maxAgents = 1000;

        [Tooltip("Room for squads; 0 is 16. A scenario that has more raises it.")]
        [Min(0)] public int maxSquads;

        [Tooltip("Room for sounds and scents; 0 is 1,024. A scenario raises it for its targets.")]
        [Min(0)] public int maxSignals;

        [Tooltip("Room for places, with 16 slots or queuers for each; 0 is 64.")]
        [Min(0)] public int maxPlaces;

        [Tooltip("Spreads each tick over its frames. What is written then shows from the next tick.")]
        public bool evenFrames = true;

        [Tooltip("Not read: a cast can perform in any world.")]
        public bool hasActors;

        [Range(1, 64)] public int threads = 1;

        [Tooltip("Colliders block sight and weapons. Otherwise the crowd's own obstacles do.")]
        public bool usePhysics = true;

        [Tooltip("The colliders of Crowd Players, Weapons and Puppets never block, on whatever layer.")]
        public LayerMask blockingLayers = Physics.DefaultRaycastLayers;

        public float eyeHeight = 1.6f;

        [Tooltip("Paths and walls come from the baked NavMesh. Otherwise from the crowd's obstacles.")]
        public bool useNavMesh;

        [Tooltip("Copies that NavMesh once, in place of asking it: quicker, and the same on every machine. Its links are left out.")]
        public bool copyNavMesh;

        // Unity would carry even private fields over a domain reload, unless readonly or so marked.
        private readonly List<CrowdMember> waiting = new List<CrowdMember>();
        private readonly List<CrowdMember> attached = new List<CrowdMember>();
        private readonly CrowdEvent[] events = new CrowdEvent[256];
        private readonly ViewerDef[] viewers = new ViewerDef[Constants.MaxViewers];
        [NonSerialized] private int viewerCount, lastViewerCount;
        [NonSerialized] private CrowdAgent[] agents = Array.Empty<CrowdAgent>();
        [NonSerialized] private int agentCount;
        [NonSerialized] private uint labels;
        [NonSerialized] private bool hasHost;
        [NonSerialized] private PhysicsLines lines;
        [NonSerialized] private NavMeshWalls walls;
        [NonSerialized] private Crossings crossings;
        [NonSerialized] private int startedWith;

        /// <summary>Each event of the frame, of whatever kind. Handlers may call the simulation.</summary>
        public event Action<CrowdEvent> Happened;
        public event Action<CrowdEvent> Shouted;
        public event Action<CrowdEvent> Threw;
        public event Action<CrowdEvent> EmotionChanged;
        public event Action<CrowdEvent> WeaponHit;

        /// <summary>The whole API, in the library's axes. Null while this is disabled.</summary>
        [field: NonSerialized]
        public World Simulation { get; private set; }

        public CrowdSpace Space { get; private set; }

        /// <summary>Everyone, as of this frame. It is a copy: writing to it moves nobody.</summary>
        public Span<CrowdAgent> Agents => agents.AsSpan(0, agentCount);

        /// <summary>Those whose colliders, and their children's, stop neither sight nor weapons.</summary>
        [field: NonSerialized]
        internal HashSet<Transform> Bodies { get; } = new HashSet<Transform>();

        /// <summary>A hash of the settings that are read only on being enabled.</summary>
        private int StartingSettings =>
            HashCode.Combine(scenario, scenarioFile, model, seed, maxSquads, maxSignals, threads, (maxPlaces, evenFrames));

        /// <summary>Gunfire at the shooter, an impact, or an explosion. Does nothing while disabled.</summary>
        public void ReportIncident(IncidentKind kind, Vector3 position, Magnitude size = Magnitude.Small, float lethalRadius = 0)
        {
            IncidentDef def = IncidentDef.Default;
            (def.Kind, def.Magnitude, def.LethalRadius) = (kind, size, lethalRadius);
            def.Position = Space.ToCrowd(position);
            Simulation?.ReportIncident(def);
        }

        /// <summary>A blow in N s, as for ForceMode.Impulse. Does nothing while disabled.</summary>
        public void Push(ulong agent, Vector3 impulse)
        {
            Span<ulong> one = stackalloc ulong[] { agent };
            Simulation?.Push(Selection.Of(one), new Vec2(impulse.x, impulse.z));
        }

        /// <summary>One of the model's "stimuli", such as "scream". Does nothing while disabled.</summary>
        public void RaiseStimulus(string stimulus, Vector3 position, float strength = 1)
        {
            if (Simulation == null)
                return;
            StimulusDef def = StimulusDef.Default;
            def.Stimulus = Simulation.Lookup(Names.Stimulus, stimulus);
            (def.Position, def.Strength) = (Space.ToCrowd(position), strength);
            Simulation.RaiseStimulus(def);
        }

        /// <summary>Call after the NavMesh has been rebuilt or carved.</summary>
        public void NavMeshChanged()
        {
            if (useNavMesh && copyNavMesh && hasHost)
                CopyNavMesh();
            walls?.FindEdges();
            Simulation?.HostGeometryChanged();
        }

        /// <summary>For a floating origin: call once the game has moved the whole scene by this much, on the level.</summary>
        public void SceneShifted(Vector3 by)
        {
            Simulation?.ShiftOrigin(new Vec2(-by.x, -by.z));
            crossings?.Shift(new Vector3(by.x, 0, by.z));
            walls?.FindEdges();
        }

        /// <summary>Lays the model's text over the one in force, without stopping the crowd.</summary>
        [ContextMenu("Apply Model")]
        public void ApplyModel()
        {
            if (model != null)
                Simulation?.ChangeModel(model.text);
        }

        internal void See(ViewerDef viewer)
        {
            if (viewerCount < viewers.Length)
                viewers[viewerCount++] = viewer;
        }

        internal void Join(CrowdMember member)
        {
            waiting.Add(member);
            if (member.IsBody)
                Bodies.Add(member.transform);
        }

        internal void Leave(CrowdMember member)
        {
            waiting.Remove(member);
            if (attached.Remove(member))
                member.Release(isWorldEnding: false);
            // A player and a weapon may share an object.
            bool Shares(CrowdMember other) => other.IsBody && other.transform == member.transform;
            if (member.IsBody && !waiting.Exists(Shares) && !attached.Exists(Shares))
                Bodies.Remove(member.transform);
        }

        internal void MakeRoomFor(int more)
        {
            WorldInfo info = Simulation.Info;
            if (info.Agents + more > info.MaxAgents)
                Simulation.Reserve((int)Math.Max(info.Agents + more, info.MaxAgents * 3 / 2));
        }

        /// <summary>A value of Field.Crowd, far above those that a scenario gives out.</summary>
        internal uint NewLabel() => (1u << 24) + labels++;

        internal Vec3 OnGround(Vec3 point) => walls != null ? Space.ToCrowd(NavMeshPaths.Nearest(Space.ToUnity(point))) : point;

        private void OnEnable()
        {
#if UNITY_EDITOR
            // The native library stays loaded, and its threads and callbacks would outlive ours.
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += OnDisable;
#endif
            Space = new CrowdSpace(transform.position);
            startedWith = StartingSettings;
            try
            {
                Simulation = CreateSimulation();
            }
            catch (Exception refusal) when (refusal is CrowdException or ArgumentException or TypeLoadException)
            {
                string cause = refusal is TypeLoadException ? "the native library for this platform is missing or too old: " : "";
                Debug.LogError($"{name}: {cause}{refusal.Message}", this);
                enabled = false;
                return;
            }
            Simulation.Log = message => Debug.LogWarning(message, this);
        }

        private void OnDisable()
        {
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= OnDisable;
#endif
            foreach (CrowdMember member in attached)
                member.Release(isWorldEnding: true);
            waiting.AddRange(attached);
            attached.Clear();
            Simulation?.Dispose();
            lines?.Dispose();
            (Simulation, lines, walls, crossings, agentCount, hasHost) = (null, null, null, null, 0, false);
        }

        private void Update()
        {
            if (Simulation == null)
                return;
            // Not in OnEnable, when the NavMesh may be yet to load.
            if (!hasHost)
                ConnectHost();
            if (waiting.Count > 0)
                AttachWaiting();
            (lastViewerCount, viewerCount) = (viewerCount, 0);
            for (int i = attached.Count - 1; i >= 0; i--)
                Try(attached[i], member => member.BeforeStep());
            // A scenario's own viewers stay until a component takes their place.
            if (viewerCount + lastViewerCount > 0)
                Simulation.SetViewers(viewers.AsSpan(0, viewerCount));
            Simulation.Step(Time.deltaTime);
            crossings?.Advance(Simulation, Time.deltaTime);
            int capacity = (int)Simulation.Info.MaxAgents;
            if (agents.Length < capacity)
                agents = new CrowdAgent[capacity];
            agentCount = Simulation.Query(agents.AsSpan());
            crossings?.ShowVelocities(Agents);
            RaiseEvents();
        }

        private World CreateSimulation()
        {
            WorldDef def = WorldDef.Default;
            def.MaxAgents = (uint)maxAgents;
            def.Seed = (ulong)seed;
            def.Threads = (uint)threads;
            def.EventMask = Constants.EventsAll;
            def.MakesRoom = 1;
            def.MaxTicksPerStep = 8;
            def.MaxIncidents = 1024;
            def.MaxSquads = (uint)maxSquads;
            def.MaxSignals = (uint)maxSignals;
            def.MaxPlaces = (uint)maxPlaces;
            def.EvenFrames = evenFrames ? 1u : 0u;
            string overrides = model != null ? model.text : null;
            if (scenarioFile != null)
                return World.Parse(scenarioFile.text, scenarioFile.name, def, overrides);
            return string.IsNullOrWhiteSpace(scenario)
                ? new World(def, overrides)
                : World.Load(scenario.Trim(), def, overrides);
        }

        private void ConnectHost()
        {
            hasHost = true;
            if (StartingSettings != startedWith)
                Debug.LogWarning($"{name} had already started when its settings changed. Disable and enable it to apply them.", this);
            var host = new Host();
            HostDef settings = HostDef.Default;
            if (usePhysics)
            {
                int largestBatch = (int)Math.Max(settings.VisibilityBudget, settings.HitBudget);
                lines = new PhysicsLines(Space, blockingLayers, eyeHeight, Bodies, largestBatch);
                host.Visibility = lines.TraceSight;
                host.HitTest = lines.TraceHits;
            }
            if (useNavMesh && copyNavMesh)
                CopyNavMesh();
            else if (useNavMesh)
            {
                (walls, crossings) = (new NavMeshWalls(Space), new Crossings(Space));
                var paths = new NavMeshPaths(Space, crossings);
                host.FindPath = paths.Find;
                host.FindWalls = walls.Find;
                host.FindGround = paths.FindGround;
                settings.WallsAreInset = 1;
                if (walls.IsEmpty)
                    Debug.LogWarning("Use Nav Mesh is on, but the scene has no baked NavMesh.", this);
            }
            if (usePhysics || useNavMesh)
                Simulation.SetHost(host, settings);
        }

        private void CopyNavMesh()
        {
            NavMeshTriangulation mesh = NavMesh.CalculateTriangulation();
            if (mesh.indices.Length == 0)
                Debug.LogWarning("Use Nav Mesh is on, but the scene has no baked NavMesh.", this);
            try
            {
                Simulation.SetMesh(
                    Array.ConvertAll(mesh.vertices, Space.ToCrowd),
                    Array.ConvertAll(mesh.indices, index => (uint)index),
                    NavMesh.GetSettingsByID(0).agentRadius);
            }
            catch (CrowdException refusal)
            {
                Debug.LogError($"{name}: {refusal.Message}", this);
            }
        }

        private void AttachWaiting()
        {
            CrowdMember[] joining = waiting.ToArray();
            waiting.Clear();
            attached.AddRange(joining);
            // Walls first and together: routes are rebuilt once, and nobody is spawned inside one.
            var obstacles = new List<CrowdObstacle>();
            foreach (CrowdMember member in joining)
            {
                if (member is CrowdObstacle obstacle && Try(member, each => each.Attach(this)))
                    obstacles.Add(obstacle);
            }
            CrowdObstacle.Raise(Simulation, obstacles);
            foreach (CrowdMember member in joining)
            {
                if (!(member is CrowdObstacle))
                    Try(member, each => each.Attach(this));
            }
        }

        /// <summary>One component with a bad setting is switched off, and the crowd goes on.</summary>
        private static bool Try(CrowdMember member, Action<CrowdMember> action)
        {
            try
            {
                action(member);
                return true;
            }
            catch (CrowdException refusal)
            {
                Debug.LogError($"{member.name}: {refusal.Message}", member);
                member.enabled = false;
                return false;
            }
        }

        private void RaiseEvents()
        {
            // A handler may disable this world.
            for (int count = events.Length; count == events.Length && Simulation != null;)
            {
                count = Simulation.PollEvents(events);
                for (int i = 0; i < count && Simulation != null; i++)
                {
                    Raise(Happened, events[i]);
                    Raise(events[i].Kind switch
                    {
                        EventKind.Shout => Shouted,
                        EventKind.Throw => Threw,
                        EventKind.Emotion => EmotionChanged,
                        EventKind.NlwHit => WeaponHit,
                        _ => null,
                    }, events[i]);
                }
            }
        }

        private void Raise(Action<CrowdEvent> handlers, CrowdEvent happening)
        {
            try
            {
                handlers?.Invoke(happening);
            }
            catch (Exception exception)
            {
                Debug.LogException(exception, this);
            }
        }

        private void OnDrawGizmosSelected()
        {
            foreach (CrowdAgent agent in Agents)
            {
                Vector3 feet = Space.ToUnity(agent.Position);
                Gizmos.color = CrowdRenderer.DefaultColours[CrowdRenderer.LookOf(agent)];
                Gizmos.DrawLine(feet, feet + CrowdSpace.VelocityToUnity(agent.Velocity));
            }
        }
    }
}
