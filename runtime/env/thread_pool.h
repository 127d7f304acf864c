#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace agon {

// Runs the same number of tasks again and again, on the caller's thread and on helpers. Each thread
// begins with a share of its own, so that its data stays in its core's cache, and then takes from
// the others. A helper that is late, or was lost in a fork, thus holds nobody up.
class ThreadPool {
 public:
  using Work = std::function<void(int task, int thread)>;

  ThreadPool(int threads, int tasks);
  ~ThreadPool();

  // Returns once all tasks are done, and then throws what any of them threw.
  void run(const Work& work);

 private:
  struct alignas(64) Share {
    std::atomic<int> next;
    int first = 0;
    int end = 0;
  };

  void help(int thread);
  void take_tasks(int thread);
  void stop();

  int tasks_;
  std::vector<Share> shares_;
  const Work* work_ = nullptr;
  std::atomic<int> round_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex failure_lock_;
  std::exception_ptr failure_;
  std::vector<std::thread> helpers_;
};

}  // namespace agon
