// The plugin's plain C++, and its actors against stand-ins that show our own logic and no more.
#include "CrowdSimActors.h"
#include "CrowdSimAnswers.h"
#include "CrowdSimComponents.h"
#include "CrowdSimPaths.h"
#include "CrowdSimSubsystem.h"

extern "C" {
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
}

#define TEST(name) static void name(void**)

// 2,000 km out, where a float cannot tell one decimetre from the next.
static const FVector Origin(2e8, -2e8, 500);

static FVector At(double X, double Y, double Z)
{
    return Origin + FVector(X, Y, Z);
}

struct FLevel : UWorld {
    FLevel()
    {
        TestWorld = this;
        TestSubsystem = &Crowd;
        Stage.TestLocation = Origin;
        LoggedText.clear();
    }

    ~FLevel() override { Crowd.Deinitialize(); }

    template <typename T> T& Place(double X, double Y)
    {
        T* Actor = CreateDefaultSubobject<T>("");
        Actor->TestLocation = Origin + FVector(X, Y, 0);
        Actors.push_back(Actor);
        return *Actor;
    }

    void Play(double Seconds)
    {
        // Last first, since the engine promises no order.
        for (size_t Index = Actors.size(); Index > Begun; Index--)
            Actors[Index - 1]->BeginPlay();
        Begun = Actors.size();
        for (int Frame = 0; Frame < Seconds * 30; Frame++) {
            for (const auto& Answer : std::exchange(TestNextFrame, {}))
                Answer();
            for (AActor* Actor : Actors)
                Actor->Tick(1.0F / 30);
            Crowd.Tick(1.0F / 30);
            Stage.People->TickComponent(1.0F / 30, LEVELTICK_All, nullptr);
        }
    }

    ARecastNavMesh& Navigable(const FVector& Low, const FVector& High)
    {
        auto& Mesh = Place<ARecastNavMesh>(0, 0);
        Mesh.TestBanks = {{Low, High}};
        TestNavMesh = &Mesh;
        return Mesh;
    }

    ACrowdSimSpawner& Walkers(int32 Count, const FVector& From, const FVector& To)
    {
        auto& Spawner = Place<ACrowdSimSpawner>(0, 0);
        Spawner.Person.Role = ECrowdSimRole::Walker;
        Spawner.Count = Count;
        Spawner.Radius = 200;
        Spawner.TestLocation = From;
        Spawner.Goal = &Place<AActor>(0, 0);
        Spawner.Goal->TestLocation = To;
        return Spawner;
    }

    // Of three people 6 m along Y from the origin.
    int CountHits()
    {
        auto& Spawner = Place<ACrowdSimSpawner>(0, 600);
        Spawner.Count = 3;
        Spawner.Radius = 150;
        int Hits = 0;
        Crowd.OnWeaponHit.TestHandler = [&](const FCrowdSimEvent& Hit) {
            Hits += Spawner.Ids.Contains(Hit.Agent);
        };
        Play(1.5);
        return Hits;
    }

    UCrowdSimSubsystem Crowd;
    ACrowdSimStage Stage;
    std::vector<AActor*> Actors = {&Stage};
    size_t Begun = 0;
};

TEST(centimetres_become_metres_and_y_turns_round_even_far_from_the_origin)
{
    const FCrowdSimSpace Space = {Origin};
    const crowd_vec3 Point = Space.ToCrowd(Origin + FVector(101, 250, -50));
    assert_true(Point.x == 1.01F && Point.y == -2.5F && Point.z == -0.5F);
    assert_true(FVector::Dist(Space.ToUnreal(Point), Origin + FVector(101, 250, -50)) < 1e-4);
}

TEST(a_body_faces_the_way_that_its_heading_walks)
{
    for (int Step = -12; Step <= 12; Step++) {
        const float Heading = static_cast<float>(Step) / 4;
        const FVector Walking =
            FCrowdSimSpace::VelocityToUnreal({std::cos(Heading), std::sin(Heading)});
        const FRotator Facing(0, FCrowdSimSpace::ToYaw(Heading), 0);
        assert_true(FVector::Dist(Facing.Vector() * 100, Walking) < 1e-3);
        assert_true(std::abs(FCrowdSimSpace::ToHeading(Facing.Yaw) - Heading) < 1e-6);
    }
}

TEST(late_answers_in_any_order_are_delivered_once_unless_they_have_given_way)
{
    TCrowdSimLateAnswers<crowd_line_query> Late(4);
    std::vector<uint32_t> Receipts;
    std::vector<bool> Answered;
    uint64_t Seed = 1;
    for (int Round = 0; Round < 2000; Round++) {
        crowd_line_query Query = {};
        Query.ticket = Receipts.size();
        Receipts.push_back(Late.Keep(Query));
        Answered.push_back(false);
        Seed = Seed * 6364136223846793005U + 1;
        const size_t Age = (Seed >> 33) % std::min<size_t>(Receipts.size(), 24);
        const size_t Chosen = Receipts.size() - 1 - Age;
        Late.Answer(Receipts[Chosen],
                    [](crowd_line_query& Kept) { Kept.answer = CROWD_ANSWER_NO; });
        uint32_t Delivered = 0;
        Late.Deliver(nullptr, [&](crowd_world*, const crowd_line_query* Ready, uint32_t Count) {
            Delivered = Count;
            assert_true(Ready->ticket == Chosen && Ready->answer == CROWD_ANSWER_NO);
        });
        assert_int_equal(Delivered, Age < 16 && !Answered[Chosen]);
        Answered[Chosen] = true;
    }
}

TEST(a_path_loses_its_start_and_what_does_not_fit)
{
    const int Cases[][3] = {{0, 0, 0}, {1, 1, 0}, {2, 1, 1}, {9, 8, 1}, {30, 8, 1}};
    for (const auto& [Given, Kept, First] : Cases) {
        crowd_path_query Query = {};
        std::vector<FCrowdSimCorner> Corners(static_cast<size_t>(Given));
        for (size_t Index = 0; Index < Corners.size(); Index++)
            Corners[Index].Point.x = static_cast<float>(Index);
        CrowdSimFillPath(Query, Corners, [](crowd_vec3) { return 0.0F; });
        assert_int_equal(Query.answer, Given ? CROWD_ANSWER_YES : CROWD_ANSWER_NO);
        assert_int_equal(Query.point_count, Kept);
        assert_true(Query.points[0].x == static_cast<float>(First));
    }
}

TEST(the_nearest_walls_are_kept_with_the_inside_on_their_left)
{
    std::vector<crowd_segment> Walls;
    for (int Index = 12; Index > 0; Index--) {
        const float Y = static_cast<float>(Index), X = Index % 2 ? 5.0F : -5.0F;
        Walls.push_back({{X, Y}, {-X, Y}});
    }
    crowd_wall_query Query = {};
    CrowdSimFillWalls(Query, Walls, {0, 0});
    assert_int_equal(Query.segment_count, CROWD_WALL_SEGMENTS);
    for (int Index = 0; Index < CROWD_WALL_SEGMENTS; Index++)
        assert_true(Query.segments[Index].from.y == static_cast<float>(Index + 1) &&
                    Query.segments[Index].from.x > 0);
}

TEST(next_frames_traces_let_a_wall_shelter_people_from_a_weapon)
{
    FLevel Level;
    Level.TestBlocks = [](FVector From, FVector To) {
        return (From.Y > Origin.Y + 300) != (To.Y > Origin.Y + 300) && From.Z > Origin.Z + 100;
    };
    for (const double Y : {-700, 700}) {
        auto& Spawner = Level.Place<ACrowdSimSpawner>(0, Y);
        Spawner.Count = 4;
        Spawner.Radius = 200;
    }
    const auto& Gas = Level.Place<ACrowdSimWeapon>(0, 0);
    int Near = 0, Sheltered = 0;
    Level.Crowd.OnWeaponHit.TestHandler = [&](const FCrowdSimEvent& Hit) {
        (Hit.Location.Y < Origin.Y ? Near : Sheltered) += Hit.Weapon == Gas.WeaponId;
    };
    Level.Play(1.5);
    assert_int_equal(Near, 4);
    assert_int_equal(Sheltered, 0);
    assert_string_equal(LoggedText.c_str(), "");
}

TEST(people_walk_late_paths_keep_to_the_mesh_and_are_drawn_there)
{
    FLevel Level;
    auto& Mesh = Level.Place<ARecastNavMesh>(0, 0);
    Mesh.TestBanks = {{At(-600, 100, 50), At(3000, 250, 50)}};
    Level.TestNavMesh = &Mesh;
    auto& Spawner = Level.Place<ACrowdSimSpawner>(0, 175);
    Spawner.Person.Role = ECrowdSimRole::Walker;
    Spawner.Count = 15;
    Spawner.Radius = 180;
    Spawner.Goal = &Level.Place<AActor>(2000, 175);
    Level.Play(30);
    assert_int_equal(Level.Stage.People->GetInstanceCount(), 15);
    for (const FTransform& Instance : Level.Stage.People->TestInstances) {
        const FVector Feet = Instance.GetLocation() + Origin * -1;
        assert_true(std::abs(Feet.X - 2000) < 600 && Feet.Y >= 100 && Feet.Y <= 250 &&
                    std::abs(Feet.Z - 50) < 1);
    }
    static_cast<AActor&>(Spawner).EndPlay(EEndPlayReason::Destroyed);
    Level.Actors = {};
    Level.Play(0.1);
    assert_int_equal(Level.Stage.People->GetInstanceCount(), 0);
}

TEST(everyone_crosses_a_jump_a_drop_and_a_ladder_at_their_own_pace)
{
    const double Cases[][2] = {{300, 0}, {50, 0}, {100, -400}, {0, 400}};
    for (const auto& [Gap, Rise] : Cases) {
        FLevel Level;
        auto& Mesh = Level.Navigable(At(-1200, -300, 0), At(0, 300, 0));
        Mesh.TestBanks.emplace_back(At(Gap, -300, Rise), At(1600, 300, Rise));
        Mesh.TestLink = {At(0, 0, 0), At(Gap, 0, Rise)};
        Level.Walkers(12, At(-600, 0, 0), At(1200, 0, Rise));
        Level.Play(0.1);
        for (int Frame = 0; Frame < 50 * 30; Frame++) {
            const TArray<FCrowdSimAgent> Before = Level.Crowd.GetAgents();
            Level.Play(0.01);
            for (int32 Index = 0; Index < 12; Index++) {
                const FCrowdSimAgent& Agent = Level.Crowd.GetAgents()[Index];
                assert_true(FVector::Dist(Before[Index].Location, Agent.Location) < 25);
                const double X = Agent.Location.X - Origin.X;
                assert_true(X < 100 || X > Gap - 50 || Agent.Velocity.X > 50);
            }
        }
        for (const FCrowdSimAgent& Agent : Level.Crowd.GetAgents())
            assert_true(Agent.Location.X > Origin.X + 900 &&
                        std::abs(Agent.Location.Z - Origin.Z - Rise) < 10);
        assert_string_equal(LoggedText.c_str(), "");
    }
}

TEST(someone_on_a_link_may_be_removed_moved_or_saved)
{
    enum { Removed, Moved, Saved };
    for (const int Fate : {Removed, Moved, Saved}) {
        FLevel Level;
        auto& Mesh = Level.Navigable(At(-1200, -300, 0), At(0, 300, 0));
        Mesh.TestBanks.emplace_back(At(300, -300, 0), At(1600, 300, 0));
        Mesh.TestLink = {At(0, 0, 0), At(300, 0, 0)};
        const auto& Walker = Level.Walkers(1, At(-600, 0, 0), At(1200, 0, 0));
        const auto X = [&] { return Level.Crowd.GetAgents()[0].Location.X - Origin.X; };
        for (int Frame = 0; Frame < 450 && (Frame == 0 || X() < 100); Frame++)
            Level.Play(0.01);
        assert_true(X() >= 100);
        std::vector<char> Snapshot(1 << 20);
        size_t Size = 0;
        assert_int_equal(
            crowd_save(Level.Crowd.GetCrowd(), Snapshot.data(), Snapshot.size(), &Size), CROWD_OK);
        if (Fate == Removed)
            Level.Crowd.RemoveAgents(Walker.Ids);
        if (Fate == Moved)
            Level.Crowd.MoveAgent(Walker.Ids[0], At(-1100, 0, 0), 0);
        Level.Play(Fate == Saved ? 20 : 1);
        if (Fate == Saved) {
            assert_int_equal(crowd_restore(Level.Crowd.GetCrowd(), Snapshot.data(), Size),
                             CROWD_OK);
            Level.Play(20);
        }
        assert_int_equal(Level.Crowd.GetAgents().Num(), Fate != Removed);
        assert_true(Fate == Removed || std::abs(X() - (Fate == Moved ? -1000 : 1200)) < 100);
        assert_string_equal(LoggedText.c_str(), "");
    }
}

TEST(someone_whom_a_scenario_puts_beside_the_mesh_steps_on_to_it)
{
    FLevel Level;
    Level.Navigable(At(0, -300, 0), At(1600, 300, 0));
    Level.Stage.Settings.Scenario = R"({"crowdsim": 1, "crowds": [
        {"name": "one", "role": "walker", "positions": [[5, 3.3]], "goal": [12, 0]}]})";
    Level.Play(12);
    assert_true(FVector::Dist(Level.Crowd.GetAgents()[0].Location, At(1200, 0, 0)) < 50);
}

TEST(a_copied_mesh_is_walked_on_after_the_engines_has_gone)
{
    FLevel Level;
    Level.Stage.Settings.bCopyNavMesh = true;
    auto& Mesh = Level.Navigable(At(-1000, -300, 0), At(0, 300, 0));
    Mesh.TestBanks.emplace_back(At(0, -200, 0), At(1500, 200, 0));
    Mesh.TestRise = [](double X) { return std::max(X - Origin.X, 0.0) / 5; };
    Level.Walkers(6, At(-600, 0, 0), At(1200, 0, 240));
    Level.Play(1);
    Mesh.TestBanks.clear();
    Level.Play(30);
    for (const FCrowdSimAgent& Agent : Level.Crowd.GetAgents()) {
        assert_true(Agent.Location.X > Origin.X + 900);
        assert_true(std::abs(Agent.Location.Z - Origin.Z - Mesh.TestRise(Agent.Location.X)) < 5);
    }
}

TEST(feet_keep_to_a_ramp_up_and_down)
{
    for (const bool bUp : {true, false}) {
        FLevel Level;
        auto& Mesh = Level.Navigable(At(-4000, -200, 0), At(3000, 200, 0));
        Mesh.TestRise = [](double X) { return std::clamp((X - Origin.X) / 800, 0.0, 1.0) * 300; };
        const FVector Foot = At(-3600, 0, 0), Top = At(2700, 0, 300);
        Level.Walkers(6, bUp ? Foot : Top, bUp ? Top : Foot);
        for (int Spell = 0; Spell < 900; Spell++) {
            Level.Play(0.1);
            for (const FCrowdSimAgent& Agent : Level.Crowd.GetAgents())
                assert_true(
                    std::abs(Agent.Location.Z - Origin.Z - Mesh.TestRise(Agent.Location.X)) < 40);
        }
        for (const FCrowdSimAgent& Agent : Level.Crowd.GetAgents())
            assert_true(FVector::Dist(Agent.Location, bUp ? Top : Foot) < 250);
    }
}

TEST(a_weapon_fires_from_its_muzzle_unless_it_lies_on_the_ground)
{
    // Under a lintel, into a wall, lying on a terrace behind a kerb, and standing in a hollow.
    const struct {
        double Muzzle, Low, High, Terrace;
        int Hits;
    } Cases[] = {
        {140, 200, 900, 0, 3}, {120, 0, 180, 0, 0}, {100, 0, 140, 100, 3}, {0, 0, 120, -120, 0}};
    for (const auto& Case : Cases) {
        FLevel Level;
        Level.TestBlocks = [&](FVector From, FVector To) {
            const double Share = (Origin.Y + 250 - From.Y) / (To.Y - From.Y);
            const double Z = From.Z + Share * (To.Z - From.Z) - Origin.Z;
            return (Share > 0 && Share < 1 && Z > Case.Low && Z < Case.High) ||
                   (To.Y < Origin.Y + 200 && To.Z < Origin.Z + Case.Terrace);
        };
        Level.Place<ACrowdSimWeapon>(0, 0).TestLocation = At(0, 0, Case.Muzzle);
        assert_int_equal(Level.CountHits(), Case.Hits);
    }
}

TEST(a_weapon_on_a_mast_reaches_as_far_down_as_its_height)
{
    for (const float Height : {0.0F, 600.0F}) {
        FLevel Level;
        auto& Gas = Level.Place<ACrowdSimWeapon>(0, 0);
        Gas.TestLocation = At(0, 0, 500);
        Gas.Height = Height;
        assert_int_equal(Level.CountHits(), Height > 0 ? 3 : 0);
    }
}

TEST(the_collision_of_bodies_and_weapons_hides_nobody_but_other_actors_do)
{
    for (const bool bHasWall : {false, true}) {
        FLevel Level;
        UCrowdSimBodyComponent Body;
        Body.TestOwner = &Level.Place<AActor>(0, 200);
        Level.Play(0.01);
        Body.TickComponent(0, LEVELTICK_All, nullptr);
        Level.TestBulky = {Body.TestOwner, &Level.Place<ACrowdSimWeapon>(0, 0)};
        if (bHasWall)
            Level.TestBulky.push_back(&Level.Place<AActor>(0, 350));
        assert_int_equal(Level.CountHits(), bHasWall ? 0 : 3);
    }
}

TEST(each_person_keeps_their_instance_while_others_come_and_go)
{
    FLevel Level;
    Level.Play(0.01);
    const UCrowdSimInstancesComponent& People = *Level.Stage.People;
    FCrowdSimPerson Walker;
    Walker.Role = ECrowdSimRole::Walker;
    std::map<int64, size_t> Instances;
    uint64_t Seed = 1;
    size_t Most = 0;
    for (int Round = 0; Round < 300; Round++) {
        Seed = Seed * 6364136223846793005U + 1;
        if (Instances.size() < 3 || (Seed >> 60) < 9) {
            Level.Crowd.SpawnAgents(Walker, {At(Round * 200, 0, 0)}, 0);
        } else {
            const auto Gone =
                std::next(Instances.begin(), static_cast<long>((Seed >> 33) % Instances.size()));
            Level.Crowd.RemoveAgents({Gone->first});
            Instances.erase(Gone);
        }
        Level.Play(0.01);
        const auto IsShown = [](const FTransform& Each) { return Each.GetScale3D().X > 0; };
        for (const FCrowdSimAgent& Agent : Level.Crowd.GetAgents()) {
            const auto Found =
                std::ranges::find_if(People.TestInstances, [&](const FTransform& Each) {
                    return IsShown(Each) && FVector::Dist(Each.GetLocation(), Agent.Location) < 1;
                });
            const auto Index = static_cast<size_t>(Found - People.TestInstances.begin());
            assert_int_equal(Instances.emplace(Agent.Id, Index).first->second, Index);
            assert_int_equal(People.GetInstanceOfAgent(Agent.Id), Index);
            assert_int_equal(People.GetAgentOfInstance(static_cast<int32>(Index)), Agent.Id);
        }
        Most = std::max(Most, Instances.size());
        assert_int_equal(std::ranges::count_if(People.TestInstances, IsShown), Instances.size());
        assert_true(People.TestInstances.size() <= Most);
    }
}

TEST(agents_and_their_instances_tell_of_activity_health_and_cue)
{
    FLevel Level;
    Level.Play(0.01);
    FCrowdSimPerson Civilian, Soldier;
    Civilian.Role = ECrowdSimRole::Civilian;
    Soldier.Role = ECrowdSimRole::External;
    Soldier.Unit = ECrowdSimUnit::Soldier;
    const int64 Id = Level.Crowd.SpawnAgents(Civilian, {Origin}, 0)[0];
    Level.Crowd.SpawnAgents(Soldier, {At(200, 0, 0)}, 0);
    uint8 Values[] = {0, 1};
    const crowd_column Drawn = {CROWD_FIELD_WEAPON_DRAWN, CROWD_TYPE_U8, Values, 0};
    assert_int_equal(crowd_write(Level.Crowd.GetCrowd(), nullptr, &Drawn, 1, 2), CROWD_OK);
    Level.Play(1);
    const crowd_column Activity = {CROWD_FIELD_ACTIVITY, CROWD_TYPE_U8, Values, 0};
    assert_int_equal(crowd_query(Level.Crowd.GetCrowd(), nullptr, &Activity, 1, 2, nullptr),
                     CROWD_OK);
    assert_true(Values[0] != 0 && Level.Stage.People->TestData[0].at(3) == Values[0]);
    assert_int_equal(Level.Stage.People->TestData[0].at(5), CROWD_CUE_HANDS_UP);
    assert_true(Level.Crowd.GetAgents()[0].Cue == ECrowdSimCue::HandsUp);
    assert_string_equal(*Level.Crowd.GetActivityName(Level.Crowd.GetAgents()[0].Activity),
                        crowd_name(Level.Crowd.GetCrowd(), CROWD_NAMES_ACTIVITY, Values[0]));
    assert_string_equal(*Level.Crowd.GetActivityName(-1), "");
    for (int Shot = 0; Shot < 20; Shot++)
        Level.Crowd.ReportHit(Id, ECrowdSimMagnitude::Large);
    Level.Play(0.1);
    assert_true(Level.Crowd.GetAgents()[0].Health == ECrowdSimHealth::Dead);
    assert_int_equal(Level.Stage.People->TestData[0].at(4), CROWD_HEALTH_DEAD);
}

TEST(every_event_of_a_frame_is_broadcast_in_order_however_many)
{
    FLevel Level;
    Level.Play(0.01);
    crowd_world* Crowd = Level.Crowd.GetCrowd();
    constexpr int Weapons = 40000;
    std::vector<int64> Deployed, Started;
    int Stopped = 0;
    Level.Crowd.OnEvent.TestHandler = [&](const FCrowdSimEvent& Event) {
        if (Event.Kind == ECrowdSimEventKind::WeaponStart)
            Started.push_back(Event.Weapon);
        Stopped += Event.Kind == ECrowdSimEventKind::WeaponStop;
    };
    for (int Count = 0; Count < Weapons; Count++) {
        Deployed.push_back(Level.Crowd.DeployWeapon("tear_gas", Origin, Origin, 0, 0));
        assert_int_equal(crowd_step(Crowd, 0.05), CROWD_OK);
        Level.Crowd.StopWeapon(Deployed.back());
    }
    Level.Play(0.01);
    assert_true(Started == Deployed);
    assert_int_equal(Stopped, Weapons);
}

TEST(a_handler_may_restart_the_crowd_with_traces_in_flight_and_nothing_leaks)
{
    {
        FLevel Level;
        Level.Stage.Settings.Scenario = " market-tear-gas\n";
        auto& Line = Level.Place<ACrowdSimSpawner>(0, 0);
        Line.Count = 1200;
        Line.Radius = 60000;
        Line.bInLine = true;
        Line.TestLocation = Origin + FVector(9000, 0, 0);
        Level.Place<ACrowdSimWeapon>(3000, 0);
        FCrowdSimSettings Empty;
        Empty.Scenario = R"({"crowdsim": 1, "crowds": []})";
        Level.Crowd.OnWeaponHit.TestHandler = [&](const FCrowdSimEvent&) {
            Level.Crowd.StartCrowd(Empty, Origin);
        };
        Level.Play(1);
        assert_int_equal(Level.Crowd.GetRun(), 2);
        assert_int_equal(Level.Crowd.GetAgents().Num(), 1200);
        assert_true(FMemory::LiveBlocks > 0);
    }
    assert_int_equal(FMemory::LiveBlocks, 0);
}

TEST(a_body_follows_its_owner_and_is_not_drawn)
{
    FLevel Level;
    UCrowdSimBodyComponent Body;
    Body.TestOwner = &Level.Place<AActor>(100, 200);
    for (int Frame = 0; Frame < 10; Frame++) {
        Body.TestOwner->TestLocation.Y += Frame < 5 ? 10 : 0;
        Level.Play(0.06);
        Body.TickComponent(0, LEVELTICK_All, nullptr);
    }
    assert_true(
        FVector::Dist(Level.Crowd.GetAgents()[0].Location, Origin + FVector(100, 250, -88)) < 0.1);
    assert_int_equal(Level.Stage.People->GetInstanceCount(), 0);
}

TEST(civilians_run_from_gunfire)
{
    FLevel Level;
    ACrowdSimSpawner& Spawner = Level.Place<ACrowdSimSpawner>(0, 0);
    Spawner.Person.Role = ECrowdSimRole::Civilian;
    Level.Play(0.2);
    Level.Crowd.SetAtmosphere(ECrowdSimAtmosphere::Wartime);
    Level.Crowd.ReportIncident(ECrowdSimIncident::Gunfire, Origin + FVector(0, 1500, 0),
                               ECrowdSimMagnitude::Small, 0);
    Level.Play(15);
    assert_int_equal(Level.Crowd.GetAgents().Num(), 50);
    for (const FCrowdSimAgent& Agent : Level.Crowd.GetAgents())
        assert_true(Agent.Location.Y < Origin.Y - 500);
}

TEST(civilians_run_from_a_scream)
{
    FLevel Level;
    ACrowdSimSpawner& Spawner = Level.Place<ACrowdSimSpawner>(0, 0);
    Spawner.Person.Role = ECrowdSimRole::Civilian;
    Level.Play(0.2);
    Level.Crowd.RaiseStimulus("scream", Origin, 1);
    Level.Play(10);
    assert_int_equal(Level.Crowd.GetAgents().Num(), 50);
    for (const FCrowdSimAgent& Agent : Level.Crowd.GetAgents())
        assert_true(FVector::Dist(Agent.Location, Origin) > 800);
}

TEST(a_hard_push_knocks_someone_down_along_it)
{
    FLevel Level;
    Level.Place<ACrowdSimSpawner>(0, 0).Count = 1;
    Level.Play(0.2);
    const FCrowdSimAgent Before = Level.Crowd.GetAgents()[0];
    Level.Crowd.Push({Before.Id}, FVector(0, 40000, 0));
    Level.Play(1.5);
    assert_true(Level.Crowd.GetAgents()[0].Posture == ECrowdSimPosture::Fallen);
    assert_true(Level.Crowd.GetAgents()[0].Location.Y > Before.Location.Y + 100);
}

TEST(a_bad_setting_is_logged_once_and_starts_no_other_crowd)
{
    FLevel Level;
    Level.Stage.Settings.Scenario = "market-teargas";
    Level.Place<ACrowdSimSpawner>(0, 0);
    Level.Play(1);
    assert_null(Level.Crowd.GetCrowd());
    assert_true(LoggedText.find("market-teargas") != std::string::npos);
    assert_int_equal(std::count(LoggedText.begin(), LoggedText.end(), '\n'), 1);
}

TEST(a_scenarios_warning_is_logged_once_and_its_map_lies_on_the_globe)
{
    FLevel Level;
    Level.Stage.Settings.Scenario = R"({"crowdsim": 1, "geo_origin": [25, 60], "crowds": [],
        "walkable": {"type": "GeometryCollection", "geometries": [
            {"type": "LineString", "coordinates": [[25, 60], [25.001, 60]]},
            {"type": "Polygon", "coordinates": [[[25, 60], [25.001, 60], [25, 60.001], [25, 60]]]}]}})";
    Level.Play(0.1);
    assert_int_equal(Level.Crowd.GetWarnings().Num(), 1);
    assert_true(LoggedText == *Level.Crowd.GetWarnings()[0] + std::string("\n"));
    // On WGS 84, a degree of latitude is 111,412 m here.
    FVector North = FVector::ZeroVector;
    assert_true(Level.Crowd.FromLonLat(25, 60.0001, North));
    assert_true(FVector::Dist(North, At(0, -1114, 0)) < 2);
}

TEST(a_source_gets_room_for_those_present_and_the_rest_are_counted)
{
    FLevel Level;
    Level.Stage.Settings.MaxAgents = 1;
    Level.Stage.Settings.Scenario = R"({"crowdsim": 1, "crowds": [{"name": "a", "role": "walker",
        "count": 50000, "rate": 50, "area": {"box": [0, 0, 1, 2]}, "exit": {"box": [38, 0, 40, 20]}}]})";
    Level.Play(5);
    crowd_world_info Info = {};
    Info.size = sizeof Info;
    assert_int_equal(crowd_get_info(Level.Crowd.GetCrowd(), &Info), CROWD_OK);
    assert_true(Info.agents > 10 && Info.max_agents < 5000);
    assert_in_range(Level.Crowd.GetWaiting() + Info.agents, 245, 255);
}

TEST(blueprints_command_a_squad_and_lay_roads_zones_signals_and_a_cast)
{
    FLevel Level;
    Level.Play(0.1);
    UCrowdSimSubsystem* Sim = &Level.Crowd;
    FCrowdApiSquadDef Line;
    Line.From = FVector(0, -3, 0);
    Line.To = FVector(0, 3, 0);
    Line.Ladder = "restrained";
    FCrowdApiAgentDef Officer;
    Officer.Role = ECrowdApiRole::Officer;
    assert_true(UCrowdSimApi::AddSquad(Sim, Line, Officer.Squad));
    TArray<int64> Ids;
    assert_true(UCrowdSimApi::SpawnAgents(Sim, {Officer, Officer}, Ids) && Ids.Num() == 2);
    FCrowdApiRoadDef Road;
    Road.To = FVector2D(0, 50);
    assert_true(UCrowdSimApi::SetRoads(Sim, {Road}) && UCrowdSimApi::RoadCount(Sim) == 1);
    FCrowdApiAreaDef Yard, Stored;
    Yard.Points = {FVector2D(20, 0), FVector2D(30, 0), FVector2D(30, 9)};
    FCrowdApiZoneDef Zone;
    int32 ZoneId = 0;
    assert_true(UCrowdSimApi::AddArea(Sim, Yard, Zone.Area) &&
                UCrowdSimApi::AddZone(Sim, Zone, ZoneId));
    assert_true(UCrowdSimApi::GetArea(Sim, Zone.Area, Stored) && Stored.Points.Num() == 3);
    TArray<FCrowdApiSignal> Signals;
    assert_true(UCrowdSimApi::EmitSignal(Sim, {}) && UCrowdSimApi::ListSignals(Sim, Signals));
    assert_int_equal(Signals.Num(), 1);
    FCrowdApiAgentDef Actor;
    Actor.Role = ECrowdApiRole::Actor;
    Actor.Gesture = Sim->ChooseCast(0.9, 3, 1)[2].Gesture;
    assert_true(
        UCrowdSimApi::SpawnCast(Sim, {FVector(-9, 0, 0), FVector(-40, 0, 0)}, {Actor}, Ids));

    Level.Play(1);
    TArray<uint8> Snapshot;
    assert_true(UCrowdSimApi::Save(Sim, Snapshot) && UCrowdSimApi::Restore(Sim, Snapshot));
    FCrowdApiSquadInfo Squad;
    assert_true(UCrowdSimApi::GetSquad(Sim, Officer.Squad, Squad) && Squad.Officers == 2);
    assert_string_equal(*UCrowdSimApi::Name(Sim, ECrowdApiNames::Ladder, Squad.Ladder),
                        "restrained");
    assert_string_equal(LoggedText.c_str(), "");
    assert_false(UCrowdSimApi::ChangeModel(Sim, "{\"nonsense\": 1}"));
    assert_true(LoggedText.find("nonsense") != std::string::npos);
}

TEST(someone_is_shoved_and_answers_and_then_keeps_their_mark_as_the_origin_shifts)
{
    FLevel Level;
    Level.Play(0.1);
    UCrowdSimSubsystem& Sim = Level.Crowd;
    Sim.StartCrowd({}, Origin);
    FCrowdSimPerson Player;
    Player.Role = ECrowdSimRole::External;
    const TArray<int64> Ids = Sim.SpawnAgents({}, {At(100, 0, 0)}, 0);
    int Replies = 0;
    Sim.OnEvent.TestHandler = [&](const FCrowdSimEvent& Event) {
        Replies += Event.Kind == ECrowdSimEventKind::Reply;
    };
    assert_true(Sim.Provoke(ECrowdApiProvocation::Shove, Ids[0],
                            Sim.SpawnAgents(Player, {Origin}, 0)[0], 0));
    Level.Play(2);
    assert_true(Replies == 1 && Sim.GetAgents()[0].Clip != 0);

    Sim.SendToMark(Ids, At(600, 400, 0), 90);
    Level.Play(1);
    Sim.DrawDebugLines(ECrowdApiSketch::Route, Origin, 2000);
    assert_true(FVector::Dist(TestDebugLineEnds.back(), At(600, 400, 0)) < 1);
    assert_true(Sim.ShiftOrigin(At(1e5, -3e5, 0)));
    Level.Play(9);
    assert_true(FVector::Dist(Sim.GetAgents()[0].Location, At(600, 400, 0)) < 20);
    assert_float_equal(Sim.GetAgents()[0].Rotation.Yaw, 90, 5);

    AActor Camera;
    Camera.TestLocation = At(9000, 0, 0);
    UCrowdSimViewerComponent Viewer;
    Viewer.TestOwner = &Camera;
    Sim.HandBack(Ids);
    for (int Frame = 0; Frame < 30; Frame++) {
        Viewer.TickComponent(0, LEVELTICK_All, nullptr);
        Sim.Tick(1.0F / 30);
    }
    int64 Directed = 1;
    FVector Speed;
    assert_true(Sim.GetWholeField(Ids[0], "directed", Directed) && Directed == 0);
    assert_true(Sim.GetField(Ids[0], "speed", Speed) && Speed.X > 0.5);
    assert_true(Sim.GetAgents()[0].Detail == ECrowdApiDetail::Least);
}

int main()
{
    const CMUnitTest Tests[] = {
        cmocka_unit_test(centimetres_become_metres_and_y_turns_round_even_far_from_the_origin),
        cmocka_unit_test(a_body_faces_the_way_that_its_heading_walks),
        cmocka_unit_test(late_answers_in_any_order_are_delivered_once_unless_they_have_given_way),
        cmocka_unit_test(a_path_loses_its_start_and_what_does_not_fit),
        cmocka_unit_test(the_nearest_walls_are_kept_with_the_inside_on_their_left),
        cmocka_unit_test(next_frames_traces_let_a_wall_shelter_people_from_a_weapon),
        cmocka_unit_test(people_walk_late_paths_keep_to_the_mesh_and_are_drawn_there),
        cmocka_unit_test(everyone_crosses_a_jump_a_drop_and_a_ladder_at_their_own_pace),
        cmocka_unit_test(someone_on_a_link_may_be_removed_moved_or_saved),
        cmocka_unit_test(someone_whom_a_scenario_puts_beside_the_mesh_steps_on_to_it),
        cmocka_unit_test(feet_keep_to_a_ramp_up_and_down),
        cmocka_unit_test(a_copied_mesh_is_walked_on_after_the_engines_has_gone),
        cmocka_unit_test(a_weapon_fires_from_its_muzzle_unless_it_lies_on_the_ground),
        cmocka_unit_test(a_weapon_on_a_mast_reaches_as_far_down_as_its_height),
        cmocka_unit_test(the_collision_of_bodies_and_weapons_hides_nobody_but_other_actors_do),
        cmocka_unit_test(each_person_keeps_their_instance_while_others_come_and_go),
        cmocka_unit_test(agents_and_their_instances_tell_of_activity_health_and_cue),
        cmocka_unit_test(every_event_of_a_frame_is_broadcast_in_order_however_many),
        cmocka_unit_test(a_handler_may_restart_the_crowd_with_traces_in_flight_and_nothing_leaks),
        cmocka_unit_test(a_body_follows_its_owner_and_is_not_drawn),
        cmocka_unit_test(a_scenarios_warning_is_logged_once_and_its_map_lies_on_the_globe),
        cmocka_unit_test(a_source_gets_room_for_those_present_and_the_rest_are_counted),
        cmocka_unit_test(civilians_run_from_gunfire),
        cmocka_unit_test(civilians_run_from_a_scream),
        cmocka_unit_test(a_hard_push_knocks_someone_down_along_it),
        cmocka_unit_test(blueprints_command_a_squad_and_lay_roads_zones_signals_and_a_cast),
        cmocka_unit_test(
            someone_is_shoved_and_answers_and_then_keeps_their_mark_as_the_origin_shifts),
        cmocka_unit_test(a_bad_setting_is_logged_once_and_starts_no_other_crowd)};
    return cmocka_run_group_tests(Tests, nullptr, nullptr);
}
