// The peer for the benchmarks: box2d SCENE SECONDS. It reads only the statements that run.sh
// writes.
#include <box2d/box2d.h>

#include <fstream>
#include <limits>
#include <string>

static float restitution = 1;

static void attach(b2Body *body, const b2Shape &shape)
{
    b2Fixture *fixture = body->CreateFixture(&shape, 1);
    fixture->SetFriction(0);
    fixture->SetRestitution(restitution);
    fixture->SetRestitutionThreshold(restitution < 1 ? 1 : 0);
}

static void add_edges(b2World &world, b2Vec2 size)
{
    const b2Vec2 inward_facing[] = {{0, 0}, {0, size.y}, size, {size.x, 0}};
    b2ChainShape loop;
    loop.CreateLoop(inward_facing, 4);
    const b2BodyDef fixed;
    attach(world.CreateBody(&fixed), loop);
}

static void add_ball(b2World &world, b2Vec2 position, b2Vec2 velocity)
{
    b2BodyDef ball;
    ball.type = b2_dynamicBody;
    ball.position = position;
    ball.linearVelocity = velocity;
    ball.fixedRotation = true;
    ball.allowSleep = restitution < 1;
    b2CircleShape disc;
    disc.m_radius = 1;
    attach(world.CreateBody(&ball), disc);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    b2World world(b2Vec2_zero);
    std::ifstream scene(argv[1]);
    b2Vec2 point, velocity;
    for (std::string word; scene >> word >> point.x;) {
        if (word == "gravity") {
            world.SetGravity({0, point.x});
        } else if (word == "restitution") {
            restitution = point.x;
        } else if (scene >> point.y && word == "size") {
            add_edges(world, point);
        } else if (scene >> velocity.x >> velocity.y && word == "ball") {
            add_ball(world, point, velocity);
        } else {
            const b2BodyDef fixed;
            b2EdgeShape wall;
            wall.SetTwoSided(point, velocity);
            attach(world.CreateBody(&fixed), wall);
        }
        scene.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
    }
    const int steps_a_second = 60;
    for (long steps = std::stod(argv[2]) * steps_a_second; steps > 0; steps--)
        world.Step(1.0F / steps_a_second, 8, 3);
    return world.GetBodyCount() > 1 ? 0 : 1;
}
