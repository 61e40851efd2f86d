// The part of Unreal's Core that the plugin uses, with just enough behaviour to run it. Names and
// signatures follow the engine's, version 5.3. Rotations are about Z only.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

using uint8 = unsigned char;
using int32 = int;
using uint32 = unsigned;
using int64 = long long;
using uint64 = unsigned long long;
using TCHAR = char;

#define CROWDSIM_API
#define PLATFORM_WINDOWS 1
#define TEXT(text) text
#define UTF8_TO_TCHAR(text) (text)
#define TCHAR_TO_UTF8(text) (text)
#define UE_ARRAY_COUNT(array) (sizeof(array) / sizeof *(array))
#define check(claim) static_assert(false, "our headers must not use this name")

inline std::string LoggedText;
#define DECLARE_LOG_CATEGORY_EXTERN(name, verbosity, most) extern int name
#define DEFINE_LOG_CATEGORY(name) int name
#define UE_LOG(category, verbosity, format, text) LoggedText += std::string(text) + "\n"

struct FString {
    FString(const TCHAR* In = "") : Text(In) {}
    const TCHAR* operator*() const { return Text.c_str(); }
    FString operator/(const TCHAR* Rest) const { return (Text + "/" + Rest).c_str(); }
    bool IsEmpty() const { return Text.empty(); }
    bool EndsWith(const TCHAR* End) const { return Text.ends_with(End); }
    FString TrimStartAndEnd() const
    {
        const std::string Head = Text.substr(0, Text.find_last_not_of(" \n") + 1);
        return Head.empty() ? "" : Head.c_str() + Head.find_first_not_of(" \n");
    }

private:
    std::string Text;
};

struct FTCHARToUTF8 {
    explicit FTCHARToUTF8(const TCHAR* In) : Text(In) {}
    const char* Get() const { return Text.c_str(); }

private:
    std::string Text;
};

template <typename T> struct TArray {
    TArray() = default;
    TArray(std::initializer_list<T> In) : Items(In) {}
    int32 Num() const { return static_cast<int32>(Items.size()); }
    T* GetData() { return Items.data(); }
    decltype(auto) operator[](int32 Index) { return Items.at(static_cast<size_t>(Index)); }
    const T& operator[](int32 Index) const { return Items.at(static_cast<size_t>(Index)); }
    void Add(const T& Item) { Items.push_back(Item); }
    void Init(const T& Item, int32 Count) { Items.assign(static_cast<size_t>(Count), Item); }
    void AddUnique(const T& Item) { Contains(Item) ? void() : Add(Item); }
    T Pop()
    {
        T Last = Items.at(Items.size() - 1);
        Items.pop_back();
        return Last;
    }
    bool IsValidIndex(int32 Index) const { return Index >= 0 && Index < Num(); }
    template <typename TTest> void RemoveAll(TTest Test) { std::erase_if(Items, Test); }
    void AddUninitialized(int32 Count) { Items.resize(Items.size() + static_cast<size_t>(Count)); }
    T& AddDefaulted_GetRef() { return Items.emplace_back(); }
    bool Contains(const T& Item) const { return std::count(begin(), end(), Item) > 0; }
    void Reset() { Items.clear(); }
    auto begin() const { return Items.begin(); }
    auto end() const { return Items.end(); }

private:
    std::vector<T> Items;
};

template <typename TKey, typename TValue> struct TMap {
    void Add(const TKey& Key, const TValue& Value) { Items[Key] = Value; }
    void Remove(const TKey& Key) { Items.erase(Key); }
    const TValue* Find(const TKey& Key) const
    {
        const auto Found = Items.find(Key);
        return Found == Items.end() ? nullptr : &Found->second;
    }

private:
    std::map<TKey, TValue> Items;
};

enum { INDEX_NONE = -1 };

template <typename T> struct TArrayView {
    T* Data;
    size_t Count;
};

template <typename T, size_t Count> TArrayView<T> MakeArrayView(T (&Items)[Count])
{
    return {Items, Count};
}

template <typename T> struct TSharedPtr : std::shared_ptr<T> {
    bool IsValid() const { return this->get() != nullptr; }
    void Reset() { this->reset(); }
};

template <typename T> using TSharedFromThis = std::enable_shared_from_this<T>;

template <typename T, typename... TArguments> TSharedPtr<T> MakeShared(TArguments&&... Arguments)
{
    return {std::make_shared<T>(std::forward<TArguments>(Arguments)...)};
}

template <typename... TParameters> struct TDelegate {
    template <typename T, typename TMethod, typename... TPayload>
    static TDelegate CreateSP(T* Object, TMethod Method, TPayload... Payload)
    {
        return {[Weak = Object->weak_from_this(), Method, Payload...](TParameters... Arguments) {
            if (const auto Alive = Weak.lock())
                (Alive.get()->*Method)(Arguments..., Payload...);
        }};
    }

    std::function<void(TParameters...)> ExecuteIfBound;
};

struct FVector {
    using FReal = double;
    static const FVector ZeroVector;
    FVector() = default;
    constexpr FVector(double InX, double InY, double InZ) noexcept : X(InX), Y(InY), Z(InZ) {}
    FVector operator+(const FVector& V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
    FVector operator*(double Scale) const { return {X * Scale, Y * Scale, Z * Scale}; }
    double Size() const { return std::hypot(X, Y, Z); }
    static double Dist(const FVector& A, const FVector& B) { return (A + B * -1).Size(); }
    double X, Y, Z;
};
inline const FVector FVector::ZeroVector(0, 0, 0);

struct FVector2D {
    static const FVector2D ZeroVector;
    FVector2D() = default;
    constexpr FVector2D(double InX, double InY) noexcept : X(InX), Y(InY) {}
    double X, Y;
};
inline const FVector2D FVector2D::ZeroVector(0, 0);

enum class FColor { Green, Yellow, Red, Cyan };

struct FRotator {
    static const FRotator ZeroRotator;
    constexpr FRotator(double, double InYaw, double) noexcept : Yaw(InYaw) {}
    // A quarter turn takes +X to +Y.
    FVector Vector() const { return {std::cos(Yaw * M_PI / 180), std::sin(Yaw * M_PI / 180), 0}; }
    double Yaw;
};
inline const FRotator FRotator::ZeroRotator(0, 0, 0);

struct FTransform {
    FTransform() = default;
    FTransform(const FRotator&, const FVector& InTranslation) : Translation(InTranslation) {}
    FTransform operator*(const FTransform& Other) const
    {
        return {FRotator::ZeroRotator, Translation + Other.Translation};
    }
    FVector GetLocation() const { return Translation; }
    FVector GetScale3D() const { return Scale; }
    void SetScale3D(const FVector& NewScale3D) { Scale = NewScale3D; }

private:
    FVector Scale = {1, 1, 1};
    FVector Translation = FVector::ZeroVector;
};

struct FMemory {
    static inline int LiveBlocks = 0;
    static void* Malloc(size_t Count, uint32) { return LiveBlocks++, std::malloc(Count); }
    static void Free(void* Original) { LiveBlocks--, std::free(Original); }
};

inline void ParallelFor(int32 Num, const std::function<void(int32)>& Body)
{
    while (Num--)
        Body(Num);
}

struct TStatId {
};
#define RETURN_QUICK_DECLARE_CYCLE_STAT(name, group)                                               \
    return {}

struct IModuleInterface {
    virtual ~IModuleInterface() = default;
    virtual void StartupModule() {}
};
#define IMPLEMENT_MODULE(type, name) static_assert(std::is_base_of_v<IModuleInterface, type>);

struct IPlugin {
    FString GetBaseDir() const;
};

struct IPluginManager {
    static IPluginManager& Get();
    TSharedPtr<IPlugin> FindPlugin(const FString& Name);
};

struct FPlatformProcess {
    static void* GetDllHandle(const TCHAR* Filename);
};
