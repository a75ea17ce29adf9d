// Plays a course in Jolt's CharacterVirtual, on one thread. BenchmarkJolt builds and runs it.
//
//   harness FILE bodies|compound|heightfield
//
// The last word is how the level is given to Jolt: a body for each piece, all the pieces in one
// body, or a mesh that is a square grid as a height field. It prints the figures of one lap as JSON.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

using namespace JPH;

// The file is these records, as jolt_file_test.go writes them. A list starts with its length.
struct Rules {
	float radius, height, step, maxSlope;
	float groundSpeed, airSpeed, airAcceleration, gravity, maxFallSpeed, jumpSpeed, dt;
	int32_t bufferTicks, coyoteTicks, warmTicks;
};
struct Box { Float3 min, max; };
struct Triple { uint32 a, b, c; };
struct Turn { int32_t actor; float x, z; };
struct Frame { std::vector<Turn> turns; std::vector<int32_t> jumps; };

struct Course {
	Rules rules;
	std::vector<Box> boxes;
	std::vector<Float3> vertices;
	std::vector<Triple> triangles;
	std::vector<Float3> starts;
	std::vector<Frame> frames;
};

template <class T> T read(std::istream &in) {
	T value;
	in.read(reinterpret_cast<char *>(&value), sizeof value);
	return value;
}

template <class T> std::vector<T> readList(std::istream &in) {
	std::vector<T> list(read<uint32>(in));
	in.read(reinterpret_cast<char *>(list.data()), list.size() * sizeof(T));
	return list;
}

Course readCourse(const char *path) {
	std::ifstream in(path, std::ios::binary);
	in.exceptions(std::ios::failbit);
	Course course{read<Rules>(in), readList<Box>(in), readList<Float3>(in), readList<Triple>(in), readList<Float3>(in), {}};
	for (uint32 left = read<uint32>(in); left > 0; left--)
		course.frames.push_back({readList<Turn>(in), readList<int32_t>(in)});
	return course;
}

RefConst<Shape> create(const ShapeSettings &settings) {
	ShapeSettings::ShapeResult result = settings.Create();
	if (result.HasError())
		throw std::runtime_error(result.GetError().c_str());
	return result.Get();
}

RefConst<Shape> mesh(const Course &course) {
	const Float3 *first = course.vertices.data();
	IndexedTriangleList triangles;
	for (Triple t : course.triangles)
		triangles.emplace_back(t.a, t.b, t.c, 0);
	return create(MeshShapeSettings(VertexList(first, first + course.vertices.size()), triangles));
}

RefConst<Shape> heightField(const Course &course) {
	std::vector<float> heights;
	for (Float3 vertex : course.vertices)
		heights.push_back(vertex.y);
	Float3 corner = course.vertices[0];
	float cell = course.vertices[1].x - corner.x;
	uint32 side = std::lround(std::sqrt(heights.size()));
	return create(HeightFieldShapeSettings(heights.data(), Vec3(corner.x, 0, corner.z), Vec3(cell, 1, cell), side));
}

void addLevel(PhysicsSystem &physics, const Course &course, const std::string &layout) {
	StaticCompoundShapeSettings compound;
	auto addBody = [&](const Shape *shape, Vec3 centre) {
		BodyCreationSettings body(shape, centre, Quat::sIdentity(), EMotionType::Static, 0);
		physics.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
	};
	auto add = [&](const Shape *shape, Vec3 centre) {
		layout == "compound" ? compound.AddShape(centre, Quat::sIdentity(), shape) : addBody(shape, centre);
	};
	for (Box box : course.boxes)
		add(create(BoxShapeSettings((Vec3(box.max) - Vec3(box.min)) / 2)), (Vec3(box.max) + Vec3(box.min)) / 2);
	if (!course.triangles.empty())
		add(layout == "heightfield" ? heightField(course) : mesh(course), Vec3::sZero());
	if (layout == "compound")
		addBody(create(compound), Vec3::sZero());
	physics.OptimizeBroadPhase();
}

struct Actor {
	Ref<CharacterVirtual> character;
	Vec3 stick = Vec3::sZero();
	Vec3 own = Vec3::sZero(), given = Vec3::sZero(); // the last velocity, and that which Jolt was given for it
	int pressUntil = -1, groundUntil = -1; // the last ticks of the buffer and of coyote time

	bool stands() const { return character->GetGroundState() == CharacterBase::EGroundState::OnGround; }

	// Riposte's jump, gravity and control, in the form that ExtendedUpdate asks for.
	Vec3 velocity(const Rules &rules, int tick) {
		Vec3 old = character->GetLinearVelocity() - (given - own), flat(old.GetX(), 0, old.GetZ());
		float up = old.GetY(), halfPull = rules.gravity * rules.dt / 2;
		bool grounded = stands() && up < 0.1f;
		if (grounded) {
			flat = stick * rules.groundSpeed;
			up = -halfPull;
			groundUntil = tick + rules.coyoteTicks;
		}
		if (tick <= pressUntil && tick <= groundUntil) {
			up = rules.jumpSpeed - halfPull; // the mean speed over each tick gives the exact parabola
			pressUntil = groundUntil = -1;
			grounded = false;
		}
		if (!grounded) {
			Vec3 gap = stick * rules.airSpeed - flat;
			float length = gap.Length(), most = rules.airAcceleration * rules.dt;
			flat += length > most ? gap * (most / length) : gap;
		}
		own = flat + Vec3(0, std::max(up + 2 * halfPull, -rules.maxFallSpeed), 0);
		return given = grounded ? uphill(own) : own;
	}

	// Riposte keeps its horizontal speed on a slope. Jolt takes from a velocity what goes into the ground, so that a
	// crowd would be slower uphill than down, and gather in the valleys. This adds as much beforehand.
	Vec3 uphill(Vec3 velocity) const {
		Vec3 normal = character->GetGroundNormal(), down(normal.GetX(), 0, normal.GetZ());
		if (character->IsSlopeTooSteep(normal)) // on a stair's edge, or wedged
			return velocity;
		return velocity + down * (std::min(velocity.Dot(down), 0.0f) / Square(normal.GetY()));
	}
};

// Characters have no inner body and no listener, and know nothing of each other.
std::vector<Actor> spawn(PhysicsSystem &physics, const Course &course, const std::string &layout) {
	const Rules &rules = course.rules;
	RefConst<Shape> capsule = new CapsuleShape(rules.height / 2 - rules.radius, rules.radius);
	std::vector<Actor> actors;
	for (Float3 start : course.starts) {
		CharacterVirtualSettings settings;
		settings.mShape = capsule;
		settings.mShapeOffset = Vec3(0, rules.height / 2, 0); // quicker than a shape that wraps the capsule
		settings.mSupportingVolume = Plane(Vec3::sAxisY(), -rules.radius);
		settings.mMaxSlopeAngle = DegreesToRadians(rules.maxSlope);
		if (layout == "heightfield") // nobody meets it from below, and this is quicker
			settings.mBackFaceMode = EBackFaceMode::IgnoreBackFaces;
		actors.push_back({new CharacterVirtual(&settings, Vec3(start), Quat::sIdentity(), &physics)});
	}
	return actors;
}

void play(const Course &course, const std::string &layout) {
	const Rules &rules = course.rules;
	BroadPhaseLayerInterfaceTable layers(1, 1);
	ObjectVsBroadPhaseLayerFilter anyLayer;
	ObjectLayerPairFilter anyPair;
	PhysicsSystem physics;
	physics.Init(course.boxes.size() + 1, 0, 1024, 1024, layers, anyLayer, anyPair);
	addLevel(physics, course, layout);
	std::vector<Actor> actors = spawn(physics, course, layout);
	TempAllocatorImpl scratch(1 << 20);
	CharacterVirtual::ExtendedUpdateSettings update;
	update.mWalkStairsStepUp = Vec3(0, rules.step, 0);
	update.mStickToFloorStepDown = Vec3(0, -rules.step, 0);

	std::vector<Vec3> before(actors.size());
	double nanoseconds = 0, grounded = 0, distance = 0, height = 0;
	float lowest = FLT_MAX;
	for (int tick = 0; tick < rules.warmTicks + int(course.frames.size()); tick++) {
		for (size_t i = 0; i < actors.size(); i++)
			before[i] = actors[i].character->GetPosition();

		auto start = std::chrono::steady_clock::now();
		const Frame &frame = course.frames[tick % course.frames.size()];
		for (Turn turn : frame.turns)
			actors[turn.actor].stick = Vec3(turn.x, 0, turn.z);
		for (int32_t actor : frame.jumps)
			actors[actor].pressUntil = tick + rules.bufferTicks;
		for (Actor &actor : actors) {
			actor.character->SetLinearVelocity(actor.velocity(rules, tick));
			actor.character->ExtendedUpdate(rules.dt, Vec3(0, rules.gravity, 0), update, {}, {}, {}, {}, scratch);
		}
		std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;

		if (tick < rules.warmTicks)
			continue;
		nanoseconds += spent.count();
		for (size_t i = 0; i < actors.size(); i++) {
			Vec3 feet = actors[i].character->GetPosition();
			grounded += actors[i].stands();
			distance += ((feet - before[i]) * Vec3(1, 0, 1)).Length();
			height += feet.GetY();
			lowest = std::min(lowest, feet.GetY());
		}
	}
	double count = double(actors.size()) * course.frames.size();
	std::printf(R"({"Nanoseconds": %f, "Grounded": %f, "Speed": %f, "Height": %f, "Lowest": %f})" "\n",
		nanoseconds / count, grounded / count, distance / count / rules.dt, height / count, lowest);
}

int main(int argc, char **argv) {
	if (argc != 3) {
		std::fputs("usage: harness FILE bodies|compound|heightfield\n", stderr);
		return 2;
	}
	RegisterDefaultAllocator();
	Factory::sInstance = new Factory;
	RegisterTypes(); // aborts if the library was built with other defines
	try {
		play(readCourse(argv[1]), argv[2]);
	} catch (const std::exception &error) {
		std::fprintf(stderr, "%s: %s\n", argv[1], error.what());
		return 1;
	}
}
