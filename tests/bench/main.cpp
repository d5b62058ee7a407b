#include "tests/bench/workloads.h"

#include <QCoreApplication>

#include <cstdio>

int main(int argc, char** argv) {
    using namespace statewick::bench;
    const QCoreApplication application(argc, argv);
    const QStringList parts =
        argc > 1 ? QCoreApplication::arguments().mid(1) : QStringList{"ring", "npc", "large"};
    for (const QString& part : parts) {
        if (part != "ring" && part != "npc" && part != "large") {
            std::fputs("usage: statewick-bench [ring] [npc] [large]\n", stderr);
            return 2;
        }
        const Workload workload = part == "ring" ? Workload::Ring : Workload::Npc;
        if (!(part == "large" ? measureLargeCharts() : compareRuntimes(workload))) {
            std::fputs("a result is wrong, so these figures mean nothing\n", stderr);
            return 1;
        }
    }
}
