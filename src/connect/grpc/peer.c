/* connect/grpc/peer.c - asks the kernel who owns the other end of a local TCP connection. */
#include "connect/grpc/connection.h"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

static bool describe(struct inet_diag_sockid id, struct inet_diag_msg *out)
{
    struct {
        struct nlmsghdr header;
        struct inet_diag_req_v2 body;
    } request = {
        .header = {.nlmsg_len = sizeof request,
                   .nlmsg_type = SOCK_DIAG_BY_FAMILY,
                   .nlmsg_flags = NLM_F_REQUEST},
        .body = {.sdiag_family = AF_INET, .sdiag_protocol = IPPROTO_TCP, .id = id},
    };
    struct {
        struct nlmsghdr header;
        struct inet_diag_msg body;
    } reply = {0};

    int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    if (kernel < 0)
        return false;
    bool is_answered = send(kernel, &request, sizeof request, 0) == sizeof request &&
                       recv(kernel, &reply, sizeof reply, 0) == sizeof reply;
    close(kernel);
    *out = reply.body;
    return is_answered && reply.header.nlmsg_type == SOCK_DIAG_BY_FAMILY;
}

bool vn_peer_is_own_user(int socket)
{
    struct sockaddr_in ours = {0};
    struct sockaddr_in theirs = {0};
    if (getsockname(socket, (struct sockaddr *)&ours, &(socklen_t){sizeof ours}) != 0 ||
        getpeername(socket, (struct sockaddr *)&theirs, &(socklen_t){sizeof theirs}) != 0)
        return false;

    struct inet_diag_sockid id = {
        .idiag_sport = theirs.sin_port,
        .idiag_dport = ours.sin_port,
        .idiag_src = {theirs.sin_addr.s_addr},
        .idiag_dst = {ours.sin_addr.s_addr},
        .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE},
    };
    struct inet_diag_msg peer;
    if (!describe(id, &peer))
        return false;

    /* A socket that its process has already closed is reported as root's. */
    bool is_open = peer.idiag_state == TCP_ESTABLISHED && peer.idiag_inode != 0;
    return is_open && peer.idiag_uid == geteuid();
}
