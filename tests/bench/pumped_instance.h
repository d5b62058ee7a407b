#pragma once

#include "tests/bench/workloads.h"

#include <QCoreApplication>

#include <cstdint>

namespace statewick::bench {

/// A machine that handles its events only when Qt's posted events are sent.
class PumpedInstance : public Instance {
public:
    explicit PumpedInstance(int batch) : m_batch(batch) {}

    void feed(std::span<const std::uint8_t> events) final {
        int waiting = 0;
        for (const int event : events) {
            post(event);
            if (++waiting == m_batch) {
                waiting = 0;
                pump();
            }
        }
        pump();
    }

protected:
    virtual void post(int event) = 0;
    static void pump() { QCoreApplication::sendPostedEvents(); }

private:
    int m_batch;
};

} // namespace statewick::bench
