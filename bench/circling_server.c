/* An instant Battlesnake server, for timing whatever calls it. Its snake goes round a square of
 * four cells, or round the moves of its argument: a digit a turn, 0 to 3 being up, down, left and
 * right. It listens on a free port of 127.0.0.1, and prints that port. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { connection_limit = 256, request_limit = 1 << 16 };

typedef struct {
  size_t size;
  char text[request_limit];
} request;

static request requests[connection_limit]; /* by descriptor */

static long number_after(const char* text, const char* label) {
  const char* found = strstr(text, label);
  return found == NULL ? 0 : strtol(found + strlen(label), NULL, 10);
}

/* Returns 0 once the connection is over. */
static int serve(int connection, const char* round) {
  static const char* const moves[] = {"\"up\"   ", "\"down\" ", "\"left\" ", "\"right\""};
  request* in = &requests[connection];
  const ssize_t count = read(connection, in->text + in->size, request_limit - 1 - in->size);
  if (count <= 0) return 0;
  in->size += count;
  in->text[in->size] = '\0';
  const char* body = strstr(in->text, "\r\n\r\n");
  if (body == NULL) return 1;
  if (in->text + in->size < body + 4 + number_after(in->text, "Content-Length:")) return 1;
  in->size = 0;

  char reply[128];
  const int size = sprintf(reply,
                           "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n"
                           "Content-Length: 16\r\n\r\n{\"move\":%s}",
                           moves[round[number_after(body, "\"turn\":") % strlen(round)] - '0']);
  return write(connection, reply, size) == size;
}

static void watch(int events, int descriptor) {
  struct epoll_event event = {EPOLLIN, {.fd = descriptor}};
  if (descriptor < 0 || descriptor >= connection_limit) exit(EXIT_FAILURE);
  requests[descriptor].size = 0;
  epoll_ctl(events, EPOLL_CTL_ADD, descriptor, &event);
}

int main(int argc, char** argv) {
  struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  const int listener = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(listener, (struct sockaddr*)&address, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
      getsockname(listener, (struct sockaddr*)&address, &size) != 0) {
    perror("cannot listen");
    return EXIT_FAILURE;
  }
  printf("%d\n", ntohs(address.sin_port));
  fflush(stdout);

  const int events = epoll_create1(0);
  watch(events, listener);
  for (struct epoll_event event;;) {
    if (epoll_wait(events, &event, 1, -1) != 1) continue;
    if (event.data.fd == listener) {
      watch(events, accept(listener, NULL, NULL));
    } else if (!serve(event.data.fd, argc > 1 ? argv[1] : "0312")) {
      close(event.data.fd);
    }
  }
}
