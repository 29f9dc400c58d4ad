#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace Thorp.Samples
{
    /// <summary>
    /// Fills the scene's navigation mesh with people, and gives an actor to each who is near this object.
    /// </summary>
    public sealed class TownRunner : MonoBehaviour
    {
        public TextAsset? townFile;
        public GameObject? actorPrefab;
        public float radius = 60;
        [Tooltip("How fast an actor closes on its body, which moves only once a tick.")]
        public float catchUpPerSecond = 20;

        private readonly Dictionary<PersonId, GameObject> actors = new();
        private World? world;

        private void OnEnable()
        {
            NavMeshTriangulation mesh = NavMesh.CalculateTriangulation();
            using var level = new Level(Units.Unity);
            level.AddTriangles(level.AddZone("town"), Array.ConvertAll(mesh.vertices, vertex => (Vec3)vertex),
                mesh.indices);
            using Town town = Town.FromLevel(level, Units.Unity, new TownFile(townFile!.name, townFile.bytes));
            world = new World(town, new WorldOptions { Modes = WorldModes.Threaded });
        }

        private void Update()
        {
            if (world == null)
            {
                return;
            }

            world.Observe("camera", transform.position, radius);
            for (Span<TownEvent> page; !(page = world.TakeEvents()).IsEmpty;)
            {
                foreach (ref readonly TownEvent happened in page)
                {
                    Handle(happened);
                }
            }
            foreach (ref readonly Body body in world.CopyView().Bodies)
            {
                if (actors.TryGetValue(body.Person, out GameObject actor))
                {
                    Move(actor, body);
                }
            }
        }

        private void OnDisable()
        {
            world?.Dispose();
            world = null;
            foreach (GameObject actor in actors.Values)
            {
                Destroy(actor);
            }

            actors.Clear();
        }

        private void Handle(in TownEvent happened)
        {
            if (happened.Kind == EventKind.Shown)
            {
                actors[happened.Person] = Instantiate(actorPrefab!);
                actors[happened.Person].transform.position = happened.Position.At;
            }
            else if (happened.Kind == EventKind.Hidden && actors.Remove(happened.Person, out GameObject actor))
            {
                Destroy(actor);
            }
        }

        private void Move(GameObject actor, in Body body)
        {
            float share = body.Is(BodyStates.Jumped) ? 1 : catchUpPerSecond * Time.deltaTime;
            actor.transform.SetPositionAndRotation(
                Vector3.Lerp(actor.transform.position, body.At, share),
                Quaternion.Euler(0, UnityYaw.FromFacing(body.Facing), 0));
        }
    }
}
