# Compiling the Unreal plugin without Unreal. Sourced after setup.sh.

UNREAL_MODULE=bindings/unreal/Source/CrowdSim
UNREAL_FLAGS=(-std=c++20 -Wall -Wextra -Wshadow -Wconversion -Werror -Iinclude -Itests/unreal
    -I.build/unreal/include "-I$UNREAL_MODULE/Public" "-I$UNREAL_MODULE/Private")

# The engine's headers that the plugin may name, and those that its header tool would write. Each
# becomes a way to our own declarations.
write_unreal_headers() {
    local name
    for name in CoreMinimal Async/ParallelFor HAL/PlatformProcess Interfaces/IPluginManager \
        Modules/ModuleManager Engine/{EngineTypes,World} GameFramework/Actor WorldCollision \
        Components/{Actor,Scene,InstancedStaticMesh}Component Subsystems/WorldSubsystem \
        NavigationSystem NavMesh/{RecastNavMesh,NavMeshPath} \
        Kismet/BlueprintFunctionLibrary DrawDebugHelpers CrowdSim{Api,Types,Subsystem,Actors,Components}.generated; do
        mkdir -p "$(dirname ".build/unreal/include/$name")"
        echo '#include "unreal_engine.h"' >".build/unreal/include/$name.h"
    done
}
