#include "editor/document/background_freeing.h"

#include <QThreadPool>

namespace statewick {
namespace {

struct FreeingPool : QThreadPool {
    FreeingPool() { setMaxThreadCount(1); }
};

Q_GLOBAL_STATIC(FreeingPool, freeingPool)

} // namespace

void freeInBackground(std::function<void()> free) {
    if (QThreadPool* pool = freeingPool()) {
        pool->start(std::move(free));
    } else {
        free();
    }
}

} // namespace statewick
