find_package(CLBlast QUIET CONFIG)
wb_provide(clblast CLBlast_FOUND LIBRARIES clblast CURE "apt install libclblast-dev")
