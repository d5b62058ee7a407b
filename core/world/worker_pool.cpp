#include "core/world/worker_pool.h"

#include <algorithm>
#include <utility>

namespace statewick::inline worlds {

WorkerPool::~WorkerPool() {
    {
        const std::lock_guard lock(m_mutex);
        m_isClosing = true;
    }
    m_hasWork.notify_all();
    for (std::thread& thread : m_threads) {
        thread.join();
    }
}

void WorkerPool::run(int count, const std::function<void(int)>& job) {
    const int helpers = std::max(std::min(m_threadCount, count) - 1, 0);
    while (std::ssize(m_threads) < helpers) {
        m_threads.emplace_back([this] { serve(); });
    }
    std::unique_lock lock(m_mutex);
    m_job = &job;
    m_jobCount = count;
    m_nextJob = 0;
    m_invited = helpers;
    lock.unlock();
    if (helpers > 0) {
        m_hasWork.notify_all();
    }
    takeJobs();

    lock.lock();
    m_invited = 0;
    m_isIdle.wait(lock, [this] { return m_busy == 0; });
    if (m_failure) {
        std::rethrow_exception(std::exchange(m_failure, nullptr));
    }
}

void WorkerPool::takeJobs() {
    try {
        for (int number = m_nextJob++; number < m_jobCount; number = m_nextJob++) {
            (*m_job)(number);
        }
    } catch (...) {
        const std::lock_guard lock(m_mutex);
        m_failure = std::current_exception();
    }
}

void WorkerPool::serve() {
    std::unique_lock lock(m_mutex);
    while (true) {
        m_hasWork.wait(lock, [this] { return m_isClosing || m_invited > 0; });
        if (m_isClosing) {
            return;
        }
        --m_invited;
        ++m_busy;
        lock.unlock();
        takeJobs();
        lock.lock();
        if (--m_busy == 0) {
            m_isIdle.notify_one();
        }
    }
}

} // namespace statewick::inline worlds
