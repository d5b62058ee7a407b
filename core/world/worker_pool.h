#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace statewick::inline worlds {

/// Shares out numbered jobs among some threads and the caller's own.
class WorkerPool {
public:
    /// `threadCount` includes the caller's. Threads are started when there is first work for them.
    explicit WorkerPool(int threadCount) : m_threadCount(threadCount) {}
    ~WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    /// Returns once `job` has had each number below `count`. What a job throws is thrown here.
    void run(int count, const std::function<void(int)>& job);

private:
    void serve();
    void takeJobs();

    int m_threadCount;
    std::vector<std::thread> m_threads;
    std::mutex m_mutex;
    std::condition_variable m_hasWork;
    std::condition_variable m_isIdle;
    const std::function<void(int)>* m_job = nullptr;
    int m_jobCount = 0;
    std::atomic<int> m_nextJob = 0;
    /// Threads that have yet to join the work in hand, and those that are at it.
    int m_invited = 0;
    int m_busy = 0;
    bool m_isClosing = false;
    std::exception_ptr m_failure;
};

} // namespace statewick::inline worlds
